import pytest

from epsilon_desk.release.noise import Noise


def no_noise(noise, kind, scale, secret):
    return secret.astype(float)


@pytest.fixture
def outcome(run_command, tmp_path, monkeypatch):
    """The figures of a release without its noise, once any `answers` were asked for in turn."""
    monkeypatch.setattr(Noise, "drawn", no_noise)
    run_command("ledger open B --epsilon 500")

    def release(contents, options, *answers):
        data = contents if isinstance(contents, bytes) else contents.encode()
        (tmp_path / "file").write_bytes(data)
        command = f"release file --budget B --epsilon 500 {options}"
        for answer in answers:
            assert f"\n  {answer}: " in run_command(command, 2).err
            assert run_command("ledger export B").rows == []
            command += f" {answer}"
        return [float(each["value"]) for each in run_command(command).rows]

    return release
