"""The name of the option that sets a field."""


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
