"""Arguments: which rows, and at what size."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import click

from benchmarks.measure import BrokenError
from benchmarks.rows import ROWS, Figure, Sizes, Timing
from benchmarks.table import markdown
from benchmarks.tools import Tools

FULL = Sizes(students=200, scale=1000, sides=(317, 1001), repeats=3)
QUICK = Sizes(students=20, scale=20, sides=(101, 317), repeats=1)


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--quick", is_flag=True, help="Small sizes, once each. The targets assume full size.")
@click.option("--repeats", type=click.IntRange(1), help="Runs to take the median of.")
@click.option("--students", type=click.IntRange(1), help="The size of a class.")
@click.option("--scale", type=click.IntRange(1), help="`scale` grades this many, and ten times it.")
@click.option("--sides", type=click.IntRange(11), nargs=2, help="The two mazes of `maze`.")
def main(rows: tuple[str, ...], quick: bool, **chosen: Any) -> None:
    """Time the rows named, or all, and print Markdown. Progress goes to standard error.

    The exit status is 1 if a tool failed or graded wrongly; a missed target is only reported.
    """
    sizes = (QUICK if quick else FULL)._replace(**{k: v for k, v in chosen.items() if v})
    load = os.getloadavg()[0]
    lines: list[tuple[str, Timing | Figure]] = []
    with tempfile.TemporaryDirectory(prefix="mazegrade-bench-") as root:
        try:
            tools = Tools(Path(root))
        except BrokenError as error:
            raise click.ClickException(f"setting up: {error}") from None
        for row in rows or ROWS:
            click.echo(row, err=True)
            try:
                lines.extend((row, line) for line in ROWS[row](tools, sizes))
            except BrokenError as error:
                lines.append((row, Timing("the row", error)))
    click.echo("\n".join(markdown(lines, sizes, load)))
    sys.exit(any(isinstance(it, Timing) and isinstance(it.cost, BrokenError) for _, it in lines))


if __name__ == "__main__":
    main()
