"""The commands, as functions."""

import difflib
import os
import re
from collections.abc import Callable, Iterable, Mapping, Set
from concurrent.futures import Executor
from typing import Any, Protocol, TypeVar

from montmort import _engine
from montmort._errors import UsageError, misuse
from montmort._figures import label_of
from montmort._jobs import finish, progress_line
from montmort._literals import literal, scalar, warn_of
from montmort._results import Answer, Law, Report, Result, Strategy, Table
from montmort._tasks import Words, sweep_on

Model = str | os.PathLike[str] | Callable[..., Any]
_Result = TypeVar("_Result", bound=Result)


class _Client(Protocol):
    """Dask's."""

    def get_executor(self) -> Any: ...


def _take_dict(keywords: dict[str, Any], name: str) -> dict[str, Any]:
    given = keywords.pop(name, None)
    if given is None:
        return {}
    if not isinstance(given, Mapping) or not all(isinstance(key, str) and "=" not in key for key in given):
        raise misuse(f"`{name}` needs a dict from names to values, not {given!r}", f"as in {name}={{'digits': 4}}")
    return dict(given)


def _holds_names(value: object) -> bool:
    items = value if isinstance(value, list | tuple) else [value]
    return all(isinstance(item, str) and item.isidentifier() for item in items)


class Arguments:
    """The keywords of a call, sorted into the model's parameters and the command's options."""

    def __init__(self, command: str, keywords: Mapping[str, Any]) -> None:
        self.command = command
        self.kinds = _engine.option_kinds(command)
        bare = dict(keywords)
        parameters, options = _take_dict(bare, "parameters"), _take_dict(bare, "options")
        # The option takes a name, so a number or a range is meant for the script's own count.
        if "trials" in bare and "trials" not in parameters and not _holds_names(bare["trials"]):
            parameters["trials"] = bare.pop("trials")
        # These are taken for options, which is a mistake if the model has such a name.
        self.doubtful = [name for name in bare if self._is_option(name) and name not in parameters]
        for name, value in bare.items():
            home = options if self._is_option(name) else parameters
            if name in home:
                raise misuse(f"`{name}` is set twice", "keep one of its values")
            home[name] = value
        for name in options:
            if not self._is_option(name):
                raise misuse(f"`{command}` has no option `{name}`", f"it has {', '.join(self.kinds)}".replace("-", "_"))
        self.options = [pair for name, value in options.items() for pair in self._words(name.replace("_", "-"), value)]

        self.parameters = parameters
        self.settings: dict[str, str] = {}
        self.objects: dict[str, object] = {}  # parameters that cannot be written as NAME=VALUE
        self.doubts: dict[str, float] = {}
        for name, value in parameters.items():
            if (text := self._range(name, value) or literal(value, name, self.doubts)) is None:
                self.objects[name] = value
            else:
                self.settings[name] = text

    def _is_option(self, name: str) -> bool:
        return name.replace("_", "-") in self.kinds

    def _words(self, name: str, value: Any) -> list[tuple[str, str]]:
        if value is None:
            return []
        if self.kinds[name] == "flag":
            if value not in (True, False):
                raise misuse(f"`{name}` needs True or False, not {value!r}", f"write {name}=True")
            return [(name, "")] if value else []
        # A tuple is one outcome, unless it is all strings.
        is_many = isinstance(value, list) or (type(value) is tuple and all(isinstance(each, str) for each in value))
        values = value if is_many and self.kinds[name] == "list" else [value]
        return [(name, os.fspath(each) if isinstance(each, os.PathLike) else self._word(name, each)) for each in values]

    @staticmethod
    def _word(name: str, value: object) -> str:
        if callable(value):
            raise misuse(f"`{name}` cannot be a function", "a question is text, as in of='P(result > 3)'")
        if name == "why" and isinstance(value, Mapping):
            return ", ".join(f"{variable}={literal(held, name, {}) or held}" for variable, held in value.items())
        return str(value) if isinstance(value, float) and name != "of" else label_of(value)

    def _range(self, name: str, value: object) -> str | None:
        if self.command not in ("table", "guess", "report"):
            if isinstance(value, range):
                raise misuse(
                    f"`{self.command}` takes one value of `{name}`, not a range",
                    f"`table` solves for each, and list({value}) is one value",
                )
            return None
        if isinstance(value, range):
            if not value:
                raise misuse(f"`{name}` is {value}, which is empty", "a range stops before its second argument")
            return f"{value[0]}..{value[-1]}" + (f"..{value.step}" if value.step != 1 else "")
        return value if isinstance(value, str) and _engine.is_range(value) else None

    def values(self, *names: str) -> list[str]:
        return [value for name, value in self.options if name in names]

    def blame_spelling(self, error: UsageError) -> None:
        """The engine was given a misspelt option as a parameter, so it could not suggest the option."""
        for name in self.settings:
            near = difflib.get_close_matches(name, [kind.replace("-", "_") for kind in self.kinds], 1, 0.8)
            if near and error.help is None and error.message.startswith(f"`{name}` is n"):
                raise misuse(error.message, f"did you mean the option `{near[0]}`?") from None

    def words(self) -> Words:
        return self.command, [f"{name}={text}" for name, text in self.settings.items()], self.options

    def call(self) -> _engine.Call:
        return _engine.Call(*self.words())


def _load(model: Model, arguments: Arguments) -> _engine.Model:
    properties = "".join(arguments.values("properties"))
    if callable(model):
        from montmort._entry import live_model

        if properties:
            raise misuse("`properties` is for a PRISM model", "ask about a function with of=")
        questions = [text for text in arguments.values("of", "where", "why") if not text.isidentifier()]
        mentioned = [name for text in questions for name in re.findall(r"(?<![\w.])[^\W\d]\w*(?![\w]|=[^=])", text)]
        settings = dict.fromkeys(arguments.values("symbolic"))
        settings |= {name: arguments.parameters[name] for name in arguments.settings}
        source = live_model(model, settings, arguments.objects, mentioned, arguments.doubts)
        loaded = finish(_engine.load_text(*source))
    elif isinstance(model, str | os.PathLike):
        for name, value in arguments.objects.items():
            raise misuse(
                f"the parameter `{name}` cannot be set to this {type(value).__name__}",
                "a file's parameter takes numbers, strings, bools and None, in tuples, lists, sets and dicts",
            )
        if isinstance(model, str) and "\n" in model:
            raise misuse("a model is not given as text", "pass the function itself, or the path of its file")
        loaded = finish(_engine.load(os.fsencode(model), os.fsencode(properties)))
    else:
        raise misuse(
            f"a model is a name, a path or a function, not this {type(model).__name__}",
            "pass the function without calling it, as in solve(game, n=3)",
        )
    for name in arguments.doubtful:
        if loaded.has_name(name):
            raise misuse(
                f"`{name}` is both an option of `{arguments.command}` and a name in the model",
                f"say which you mean, as parameters={{{name!r}: ...}} or options={{{name!r}: ...}}",
            )
    return loaded


def _run(kind: type[_Result], command: str, model: Model, keywords: dict[str, Any], executor: Any = None) -> _Result:
    if "executor" in keywords and hasattr(keywords["executor"], "submit"):
        raise misuse(
            f"`{command}` takes no executor, since one graph must fit one machine", "`table` and `simulate` do"
        )
    if hasattr(executor, "get_executor"):  # a Dask client, whose own futures are of another kind
        executor = executor.get_executor()
    if executor is not None and not hasattr(executor, "submit"):
        raise misuse(
            f"`executor` needs an Executor, not {executor!r}", "give it a concurrent.futures.ProcessPoolExecutor()"
        )
    arguments = Arguments(command, keywords)
    loaded = _load(model, arguments)
    call = arguments.call()
    warn_of(arguments.doubts)
    try:
        with progress_line() as progress:
            if executor is None:
                result = kind(finish(_engine.ask(loaded, call), progress))
            else:
                result = kind(sweep_on(executor, loaded, arguments.words(), progress))
    except UsageError as error:
        arguments.blame_spelling(error)
        raise
    result._warn()
    return result


def solve(model: Model, /, **keywords: Any) -> Answer:
    """The exact outcomes and value of a game, under best play.

    `model` is the name of a built-in model, a path, or a function. A keyword is an option of the command, as `of="D"`,
    `digits=30` or `max_states=10**6`, and otherwise a parameter of the model. For a name that could be either, use
    `parameters={...}` or `options={...}`.

    >>> solve("random_player", n=10)["D"]
    Fraction(16481, 44800)
    """
    return _run(Answer, "solve", model, keywords)


def table(model: Model, /, *, executor: Executor | _Client | None = None, **keywords: Any) -> Table:
    """Solves for each value of one or two ranges, such as `n=range(1, 21)` or `p="0..1..0.1"`.

    The keywords are as for `solve`. With an `executor` the rows are its tasks, and the table is the same.
    """
    return _run(Table, "table", model, keywords, executor)


def simulate(model: Model, /, *, executor: Executor | _Client | None = None, **keywords: Any) -> Answer:
    """Estimates from random plays, with 99% confidence intervals. It takes `plays=`, `seed=` and `policy=`.

    The other keywords are as for `solve`. With an `executor` blocks of plays are its tasks, and the answer is the same.
    """
    return _run(Answer, "simulate", model, keywords, executor)


def strategy(model: Model, /, **keywords: Any) -> Strategy:
    """The best move in each state, or with `where=` in some. `why=` gives the value of each option in one.

    The other keywords are as for `solve`.
    """
    return _run(Strategy, "strategy", model, keywords)


def report(model: Model, /, **keywords: Any) -> Report:
    """One page with the answer, its plots and the strategy. It takes up to two ranges, as `table` does."""
    return _run(Report, "report", model, keywords)


def guess(model: Model | Iterable[Any] | None = None, /, **keywords: Any) -> Law:
    """The law of a quantity in one parameter. `n="0.."` takes as many terms as it needs, and `n=range(41)` fixes them.

    In place of a model it takes a list of terms, or the path of a b-file as `terms=`.
    """
    if callable(model) or isinstance(model, str | os.PathLike):
        if keywords.get("terms") is not None and "terms" not in keywords.get("parameters", ()):
            raise misuse("`terms` takes the place of a model", "set a parameter as parameters={'terms': ...}")
        return _run(Law, "guess", model, keywords)
    if (model is None) == (keywords.get("terms") is None) or not isinstance(model, Iterable | None):
        raise misuse("`guess` needs one of a model, a list of terms and `terms=`", "as in guess([1, 1, 2, 5, 14, ...])")
    arguments = Arguments("guess", keywords if model is None else keywords | {"terms": "-"})
    for name in arguments.settings | arguments.objects:
        raise misuse(f"terms have no parameter `{name}`", "`offset` gives the index of the first")
    if isinstance(model, Mapping | Set):
        raise misuse(
            "`guess` takes the terms in a list", "give it list(table.values()), and the first index as `offset`"
        )
    terms = [] if model is None else [_term(term, arguments.doubts) for term in model]
    warn_of(arguments.doubts)
    with progress_line() as progress:
        law = Law(finish(_engine.guess_terms(", ".join(terms), arguments.call()), progress))
    law._warn()
    return law


def _term(term: object, doubts: dict[str, float]) -> str:
    text = None if isinstance(term, str | bool | None) else scalar(term, "the list of terms", doubts)
    if text is None:
        raise misuse(f"a term must be an exact number, not {term!r}", "give ints or Fractions")
    return text
