"""What central and local noise do to one percentage, by the number of people."""

from epsilon_desk.checks.techniques.model import TechniqueResult
from epsilon_desk.foundation.plot import BLUE, INK, ORANGE, Axis, Plot
from epsilon_desk.foundation.wording import number, people, up


def noise_by_people_plot(result: TechniqueResult) -> Plot | None:
    """It is about statistics. Beside a model it would be read as lost accuracy."""
    inputs, errors = result.inputs, result.errors
    if inputs.goal != "statistics" or inputs.exact:
        return None
    count, acceptable = inputs.people, inputs.acceptable_error
    left, right = min(10, count), max(10**8, count)
    curves = (("Local", errors.local, ORANGE), ("Central", errors.central, BLUE))
    ends = [acceptable, *(float(at(each)) for _, at, _ in curves for each in (left, right))]
    bottom, top = min(ends) / 4, max(ends) * 4
    plot = Plot(
        Axis("People in the data", log_ticks=(1,)),
        (left, right),
        Axis("Error in one percentage (points)", log_ticks=(1,)),
        (bottom, top),
        "Error falls as the people grow in number, far more slowly with local noise.",
        height=300,
    )
    plot.line([(left, acceptable), (right, acceptable)], INK, width=1, dashed=True)
    plot.label((right, acceptable), f"You accept {number(acceptable)}", "right", dy=-9)
    higher = max(at(count) for _, at, _ in curves)
    for name, at, color in curves:
        plot.line([(left, at(left)), (right, at(right))], color, width=2.5)
        text, point = f"{name}: {up(at(count), acceptable, 2)}", (count, at(count))
        plot.dot(point, color, f"{text} points off with {people(count)}", size=120)
        if point[1] == higher:
            plot.label(point, text, "right" if count > 10**6 else "left", dy=-13, strong=True)
        else:
            plot.label(point, text, "left" if count < 1000 else "right", dy=15, strong=True)
    return plot
