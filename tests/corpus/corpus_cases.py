"""Reads the corpus's cases, and runs them through a program that answers a line with a line."""

import json

from support import corpus, run


def cases(name):
    return [json.loads(line) for line in corpus(name).read_text(encoding="utf-8").splitlines()]


def answers(program, questions):
    """Each question is a list of words, and each answer a status and a text."""
    stdin = "".join("\t".join(words) + "\n" for words in questions)
    lines = run(program, stdin=stdin).stdout.split("\n")[:-1]
    assert len(lines) == len(questions)
    return [tuple(line.split("\t", 1)) for line in lines]
