"""Time whole `tutor` commands beside scikit-learn scripts, and print the ratios as Markdown.

python tests/benchmarks/run.py [--repeats N] [--seed N] [PART ...]
"""

import argparse
import statistics
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import workloads
from timing import TUTOR, costs, python, row, table, tutor

# scikit-learn loads pandas wherever that is installed, which would flatter tutor.
NO_PANDAS = """
import sys
class NoPandas:
    def find_spec(name, *_):
        if name == "pandas":
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, NoPandas)"""
BASELINE = python(NO_PANDAS + workloads.SMALL["kmeans-a1-c2"])
PROMPTS = {"practice": " > ", "quiz": "Your answer", "exam": " > "}


def write_table(*arguments):
    """In another process: a command's peak memory would otherwise start from this one's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(workloads.write_table, *arguments).result()


def printed(*words):
    return subprocess.run([TUTOR, *words], capture_output=True, text=True, check=True).stdout


def solving(file, keys, *more):
    return tutor("solve", file, *(w for key in keys.split(";") for w in ("--set", key)), *more)


def small(folder, options):
    from tutor.problem.library import path

    table("Problem", "`tutor solve NAME`", "`tutor solve FILE`", "`print(tutor.solve(NAME))`")
    for name, script in workloads.SMALL.items():
        (folder / "own.yaml").write_bytes(path(name).read_bytes())
        called = python(f"import tutor; print(tutor.solve({name!r}))")
        ways = [tutor("solve", name), tutor("solve", "own.yaml"), called]
        theirs, *ours = costs([python(NO_PANDAS + script), *ways], folder, options.repeats * 2)
        row(f"`{name}`", *(f"{theirs.seconds / cost.seconds:.1f}" for cost in ours))


def library(folder, options):
    from tutor.problem.library import names
    from tutor.study.explaining.lesson import topics

    for name in names():
        (folder / f"{name}.answers").write_text(printed("worksheet", name, "--filled"))
    kinds = {
        "`solve`, no plot": {n: tutor("solve", n, "--no-plot") for n in names()},
        "`solve --plot`": {n: tutor("solve", n, "--plot") for n in names()},
        "`solve` in a terminal": {
            n: tutor("solve", n, "--no-plot", prompt="╯") for n in names()[::4]
        },
        "`check`": {n: tutor("check", n, f"{n}.answers") for n in names()},
        "`explain`": {topic: tutor("explain", topic) for topic in topics()},
        "First prompt": {n: tutor(n, prompt=prompt) for n, prompt in PROMPTS.items()},
    }
    table("Command", "Cases", "Times faster, median", "Slowest case")
    for kind, commands in kinds.items():
        ratios, named = {}, list(commands)
        # The script is timed again beside every ten commands.
        for batch in (named[n : n + 10] for n in range(0, len(named), 10)):
            theirs, *ours = costs([BASELINE, *map(commands.get, batch)], folder, options.repeats)
            ratios |= {name: theirs.seconds / cost.seconds for name, cost in zip(batch, ours)}
        worst = min(ratios, key=ratios.get)
        middle = statistics.median(ratios.values())
        row(kind, str(len(ratios)), f"{middle:.1f}", f"{ratios[worst]:.1f} (`{worst}`)")


def large(folder, options):
    table("Work", "Rows × 8", "Times faster", "Share of its memory")
    for work, rows, last, keys, script in workloads.LARGE:
        file = write_table(folder, rows, last, options.seed)
        both = [python(workloads.script(script, file)), solving(file, keys)]
        theirs, ours = costs(both, folder, options.repeats)
        speed, memory = theirs.seconds / ours.seconds, ours.megabytes / theirs.megabytes
        row(work, f"{rows:,}", f"{speed:.1f}", f"{memory:.2f}")


def arrays(folder, options):
    table("From Python, on an array", "Times faster", "Share of its memory")
    for work, (ours, theirs) in workloads.ARRAYS.items():
        start = workloads.ARRAY.format(options.seed)
        both = [python(NO_PANDAS + start + theirs), python(start + ours)]
        theirs, ours = costs(both, folder, options.repeats)
        row(
            work, f"{theirs.seconds / ours.seconds:.1f}", f"{ours.megabytes / theirs.megabytes:.2f}"
        )


def growth(folder, options):
    table("Method", "Rows", "Time", "At ten times the rows", "Memory then")
    for keys, last, rows in workloads.GROWTH:
        files = [write_table(folder, n, last, options.seed) for n in (rows, 10 * rows)]
        commands = [BASELINE, *(solving(file, keys) for file in files)]
        unit, usual, tenfold = costs(commands, folder, max(1, options.repeats // 2))
        name = ", ".join(
            key.partition("=")[2] for key in keys.split(";") if key[:5] in ("metho", "split")
        )
        times = (f"{cost.seconds / unit.seconds:.2f}" for cost in (usual, tenfold))
        row(f"`{name}`", f"{rows:,}", *times, f"{tenfold.megabytes / unit.megabytes:.1f}")


def other(folder, options):
    chance, model = Random(options.seed), printed("worksheet", "kmeans-a1-c2", "--filled")
    digits = [at for at, sign in enumerate(model) if sign.isdigit() and model[at - 1] == "."]
    files = [f"student-{n}.yaml" for n in range(300)]
    for file in files:
        spoilt = {
            at: str(chance.randrange(10)) for at in chance.sample(digits, chance.randrange(4))
        }
        (folder / file).write_text("".join(spoilt.get(at, sign) for at, sign in enumerate(model)))
    few, many = (write_table(folder, n, "", options.seed) for n in (8, 80))
    pairs = {
        "`check`, 30 files with slips": [
            tutor("check", "kmeans-a1-c2", *files[:n]) for n in (30, 300)
        ],
        **{
            f"`solve -o out.{name}`, 8 points": [
                solving(file, "method=kmeans;k=3", "--rows", "80", "-o", f"out.{name}")
                for file in (few, many)
            ]
            for name in ("json", "md", "tex", "html")
        },
        "`paper`, 1 variant": [
            tutor("paper", "--seed", "1", "--variants", n, "-o", f"paper-{n}", "--force")
            for n in (1, 10)
        ],
        **{
            f"`{words}`": [tutor(*words.split())]
            for words in ("generate svm", "worksheet kmeans-a1-c2", "list", "schema", "progress")
        },
    }
    table("Command", "Time", "At ten times the size")
    for work, commands in pairs.items():
        unit, *ours = costs([BASELINE, *commands], folder, max(1, options.repeats // 2))
        row(work, *[*(f"{cost.seconds / unit.seconds:.2f}" for cost in ours), ""][:2])


def main():
    parts = {part.__name__: part for part in (small, library, large, arrays, growth, other)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="for the large data")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (unit,) = costs([BASELINE], Path(folder), 3)
        print(f"The A1–C2 script takes {unit.seconds * 1000:.0f} ms and {unit.megabytes:.0f} MB.")
        for name in options.parts or parts:
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
