"""The confusion matrix, and the scores that are read from it."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="The confusion matrix",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: confusion
actual:    [spam, spam, spam, ham, ham,  ham,  ham, ham]
predicted: [spam, spam, ham,  ham, spam, spam, ham, ham]
positive_class: spam  # the class that is being looked for
# In place of the two lists, you can give the counts: tp, fn, fp and tn.
""",
)
