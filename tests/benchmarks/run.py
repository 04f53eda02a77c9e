"""Time whole `tutor` commands beside scikit-learn scripts, and print the ratios as Markdown.

python tests/benchmarks/run.py [--repeats N] [--seed N] [PART ...]
"""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import workloads
import yaml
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
PROMPTS = {"practice": " > ", "quiz": "Your answer", "exam": " > ", "recall": " > "}
ONE_SIZE = (
    "list",
    "course",
    "course svm-knn-clustering",
    "explain 'why does knn need scaling?'",
    "formulas",
    "worksheet kmeans-a1-c2",
    "today --plan",
    "progress",
    "generate svm --seed 1",
    "new knn",
    "schema",
)


def write_data(*arguments):
    """In another process: a command's peak memory would otherwise start from this one's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(workloads.write_data, *arguments).result()


def printed(*words):
    return subprocess.run([TUTOR, *words], capture_output=True, text=True, check=True).stdout


def sample(chance):
    """One library problem for each method."""
    from tutor.methods.registry import method_named
    from tutor.problem.library import names, path

    found = {}
    for name in names():
        method = yaml.safe_load(path(name).read_bytes())["method"]
        found.setdefault(method_named(method), []).append(name)
    return [chance.choice(own) for own in found.values()]


def with_slips(model, chance):
    """The model answers, with up to three digits changed."""
    digits = [at for at, sign in enumerate(model) if sign.isdigit() and model[at - 1] == "."]
    places = chance.sample(digits, min(len(digits), chance.randrange(4)))
    spoilt = {at: str(chance.randrange(10)) for at in places}
    return "".join(spoilt.get(at, sign) for at, sign in enumerate(model))


def solving(file, keys, *more):
    return tutor("solve", file, *(w for key in keys.split(";") for w in ("--set", key)), *more)


def small(folder, options):
    from tutor.problem.library import path

    table("Problem", "`tutor solve NAME`", "`tutor solve FILE`", "`print(tutor.solve(NAME))`")
    for name, script in workloads.SMALL.items():
        (folder / "own.yaml").write_bytes(path(name).read_bytes())
        called = python(f"import tutor; print(tutor.solve({name!r}))")
        ways = [tutor("solve", name), tutor("solve", "own.yaml"), called]
        theirs, *ours = costs([python(NO_PANDAS + script), *ways], folder, options.repeats)
        row(f"`{name}`", *(f"{theirs.seconds / cost.seconds:.1f}" for cost in ours))


def library(folder, options):
    from tutor.study.explaining.lesson import topics

    chance = Random(options.seed)
    names = sample(chance)
    for name in names:
        (folder / f"{name}.answers").write_text(printed("worksheet", name, "--filled"))
    kinds = {
        "`solve`, no plot": {n: tutor("solve", n, "--no-plot") for n in names},
        "`solve --plot`": {n: tutor("solve", n, "--plot") for n in chance.sample(names, 10)},
        "`solve` in a terminal": {
            n: tutor("solve", n, "--no-plot", prompt="╯") for n in chance.sample(names, 10)
        },
        "`check`": {n: tutor("check", n, f"{n}.answers") for n in names},
        "`explain`": {n: tutor("explain", n) for n in chance.sample(list(topics()), 10)},
        "First prompt": {n: tutor(n, prompt=prompt) for n, prompt in PROMPTS.items()},
    }
    table("Command", "Cases", "Times faster, median", "Slowest case")
    for kind, commands in kinds.items():
        ratios, named = {}, list(commands)
        # The script is timed again beside every twenty commands.
        for batch in (named[n : n + 20] for n in range(0, len(named), 20)):
            theirs, *ours = costs([BASELINE, *map(commands.get, batch)], folder, options.repeats)
            ratios |= {name: theirs.seconds / cost.seconds for name, cost in zip(batch, ours)}
        worst = min(ratios, key=ratios.get)
        middle = statistics.median(ratios.values())
        row(kind, str(len(ratios)), f"{middle:.1f}", f"{ratios[worst]:.1f} (`{worst}`)")


def large(folder, options):
    table("Work", "Rows × 8", "Times faster", "Share of its memory")
    for work, rows, last, keys, script in workloads.LARGE:
        file = write_data(folder, rows, last, options.seed)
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
    from tutor.methods.registry import METHODS

    timed = {keys.split(";")[0].removeprefix("method=") for keys, *_ in workloads.GROWTH}
    assert timed == set(METHODS), timed ^ set(METHODS)
    (unit,) = costs([BASELINE], folder, options.repeats)
    heads = "Time", "At ten times the size", "Memory then", "Times faster than its peer", "And then"
    table("Method", "Size", *heads)
    for keys, kind, size, script in workloads.GROWTH:
        files = [write_data(folder, n, kind, options.seed) for n in (size, 10 * size)]
        commands = [solving(file, keys) for file in files]
        commands += [python(workloads.script(script, file)) for file in files if script]
        usual, tenfold, *theirs = costs(commands, folder, max(1, options.repeats // 2))
        name = ", ".join(re.findall(r"(?:method|split|working)=([^;]+)", keys))
        times = (f"{cost.seconds / unit.seconds:.2f}" for cost in (usual, tenfold))
        memory = f"{tenfold.megabytes / unit.megabytes:.1f}"
        ratios = [f"{a.seconds / b.seconds:.1f}" for a, b in zip(theirs, (usual, tenfold))]
        counted = kind if kind in workloads.PROBLEMS else "rows"
        row(f"`{name}`", f"{size:,} {counted}", *times, memory, *(ratios or ["", ""]))


def homework(folder, students, chance):
    """The commands that set a paper for a class, and that mark what comes back."""
    listed, paper, back = (folder / f"{name}-{students}" for name in ("class", "set", "back"))
    listed = listed.with_suffix(".csv")
    listed.write_text("id,name\n" + "".join(f"s{n},Student {n}\n" for n in range(students)))
    words = "paper", "--topics", "knn,kmeans", "--seed", "1", "--students", listed, "--force"
    printed(*words, "--format", "text", "-o", paper)
    for model in sorted(paper.glob("solutions/*/model-answers-*.yaml")):
        own = back / model.parent.name / model.name.removeprefix("model-")
        own.parent.mkdir(parents=True, exist_ok=True)
        own.write_text(with_slips(model.read_text(), chance))
    return tutor(*words, "-o", f"timed-{students}"), tutor("mark", paper, back, "--force")


def other(folder, options):
    chance, model = Random(options.seed), printed("worksheet", "kmeans-a1-c2", "--filled")
    files = [f"student-{n}.yaml" for n in range(300)]
    for file in files:
        (folder / file).write_text(with_slips(model, chance))
    few, many = (write_data(folder, n, "", options.seed) for n in (8, 80))
    setting, marking = zip(*(homework(folder, n, chance) for n in (5, 50)))
    pairs = {
        "`check`, 30 files with slips": [
            tutor("check", "kmeans-a1-c2", *files[:n]) for n in (30, 300)
        ],
        **{
            f"`solve -o out.{name}`, 8 points": [
                solving(file, "method=kmeans;k=3", "--rows", "80", "-o", f"out.{name}", "--force")
                for file in (few, many)
            ]
            for name in ("json", "md", "tex", "html", "pdf")
        },
        "`paper`, 1 variant": [
            tutor("paper", "--seed", "1", "--variants", n, "-o", f"paper-{n}", "--force")
            for n in (1, 10)
        ],
        "`paper --students`, 5 students": setting,
        "`mark`, 5 students": marking,
        "`generate neural-network`, 50 epochs": [
            tutor("generate", "neural-network", "--seed", "1", "--set", f"epochs={n}")
            for n in (50, 500)
        ],
        **{f"`{words}`": [tutor(*shlex.split(words))] for words in ONE_SIZE},
    }
    (unit,) = costs([BASELINE], folder, options.repeats)
    table("Command", "Time", "At ten times the size")
    for work, commands in pairs.items():
        ours = costs(commands, folder, max(1, options.repeats // 2))
        row(work, *[*(f"{cost.seconds / unit.seconds:.2f}" for cost in ours), ""][:2])


def handouts(folder, options):
    table("A handout of `kmeans-a1-c2`, with figures", "Times faster")
    files = "handout.html", "handout.pdf"
    ways = [tutor("solve", "kmeans-a1-c2", "-o", file, "--force") for file in files]
    theirs, *ours = costs([BASELINE, *ways], folder, options.repeats)
    for file, cost in zip(files, ours):
        row(f"`-o {file}`", f"{theirs.seconds / cost.seconds:.1f}")


def main():
    every = small, library, handouts, large, arrays, growth, other
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="for the data and the samples")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TUTOR_HOME"] = folder  # Whoever runs this may be following a course.
        (unit,) = costs([BASELINE], Path(folder), 3)
        print(f"The A1–C2 script takes {unit.seconds * 1000:.0f} ms and {unit.megabytes:.0f} MB.")
        for name in options.parts or parts:
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
