"""What the commands return. Each reads the JSON that the command prints, and has the engine draw it."""

import functools
import json
import math
import os
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from montmort import _engine
from montmort._errors import Error, UsageError, error_of, warn
from montmort._figures import Formula, figure_of, label_of, parse_fraction
from montmort._jobs import finish
from montmort._literals import fraction_of, from_numpy


class Result:
    def __init__(self, found: _engine.Result) -> None:
        self._found: _engine.Result | None = found
        self._documents: dict[str, str] = {}

    def _document(self, form: str) -> str:
        if form not in self._documents:
            if self._found is None:
                raise UsageError(f"a result that has been pickled has no {form}, unless that was asked for before")
            self._documents[form] = finish(self._found.document(form))
        return self._documents[form]

    @functools.cached_property
    def _json(self) -> dict[str, Any]:
        document: dict[str, Any] = json.loads(self.to_json())
        return document

    @property
    def notes(self) -> list[str]:
        """What the answer rests on, and what is worth knowing about it."""
        return list(self._json["notes"])

    @property
    def warnings(self) -> list[str]:
        return list(self._json["warnings"])

    def to_json(self) -> str:
        """What the command prints with --json."""
        return self._document("json")

    def _warn(self) -> None:
        for text in self.warnings:
            warn(text)

    def __repr__(self) -> str:
        return self._document("text").rstrip()

    def _repr_html_(self) -> str | None:
        return self._document("html") or None

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def __getstate__(self) -> dict[str, Any]:
        for form in ("json", "text", "html"):
            self._document(form)
        return {"_found": None, "_documents": self._documents}


class Plotted(Result):
    def to_svg(self) -> str:
        """The plot, as a file of its own."""
        return self._document("svg")


class Answer(Plotted, Mapping[Any, Any]):
    """From `solve` or `simulate`. It maps each quantity that was asked for to its value, or else each outcome to its
    probability. Indexing also finds the answer's other figures, such as `value`, `never` and `opening`.
    """

    __module__ = "montmort"
    _HEADING = (
        "format model entry parameters quantities at outcomes outcomes_of field_means seed explain notes warnings "
        "prints cut_loops"
    )

    @functools.cached_property
    def outcomes(self) -> dict[str, Any]:
        """The probability of each outcome, under the text that it prints as. It is empty with `of`."""
        return {row["outcome"]: figure_of(row["probability"]) for row in self._json.get("outcomes", ())}

    @property
    def outcomes_of(self) -> str | None:
        """`result`, or its first field where whole results are too many to list. It is None with `of`."""
        name: str | None = self._json.get("outcomes_of")
        return name

    @functools.cached_property
    def figures(self) -> dict[str, Any]:
        """All that was found beside the outcomes, by name."""
        found = {key: datum for key, datum in self._json.items() if key not in self._HEADING.split()}
        found |= self._json.get("field_means", {}) | self._json.get("quantities", {})
        printed = [number for line in self._json.get("prints", ()) for number in line["numbers"]]
        for name in dict.fromkeys(number["expression"] for number in printed):
            means = [number["mean"] for number in printed if number["expression"] == name]
            found.setdefault(name, means[0] if len(means) == 1 else means)
        return {key: figure_of(datum) for key, datum in found.items()}

    @property
    def value(self) -> Any:
        """The one quantity that was asked for, or else the expected score."""
        if len(asked := self._json.get("quantities", ())) == 1:
            return self.figures[next(iter(asked))]
        if "value" not in self.figures:
            raise AttributeError(f"this answer has no `value`: index it by one of {list(self)}")
        return self.figures["value"]

    def _listed(self) -> list[str]:
        return list(self._json.get("quantities") or self.outcomes or self.figures)

    def __getitem__(self, key: object) -> Any:
        label = label_of(key)
        for found in (self.outcomes, self.figures):
            if label in found:
                return found[label]
        raise KeyError(f"{label} is not in this answer, which has {self._listed()[:12]}: ask for it with of={label!r}")

    def get(self, key: object, default: Any = None) -> Any:
        """As a dict's. But `get(outcome, 0)` is refused for an outcome that may only have been left off the list."""
        is_whole = self.outcomes_of == "result" and self.outcomes and "unlisted" not in self.figures
        if default is not None and (not is_whole or any(label.startswith(("> ", "< ")) for label in self.outcomes)):
            return self[key]
        return super().get(key, default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed())

    def __len__(self) -> int:
        return len(self._listed())

    def to_pandas(self, floats: bool = False) -> Any:
        """A Series of what it maps. It holds Fractions and enclosures, unless you ask for floats."""
        import pandas

        return pandas.Series({key: _rough(self[key]) if floats else self[key] for key in self})


def _rough(figure: Any) -> Any:
    if figure is None:
        return math.nan
    return figure if isinstance(figure, bool | str | tuple | Formula) else float(figure)


def _coordinate(value: Any) -> Any:
    value = from_numpy(value)
    exact = parse_fraction(value) if isinstance(value, str) else fraction_of(value) if type(value) is float else value
    return int(exact) if isinstance(exact, Fraction) and exact.denominator == 1 else exact


class Table(Plotted, Mapping[Any, Any]):
    """From `table`. It maps a parameter's value, or a pair of them, to the quantity, or to a dict of several.

    A row that failed is not in the mapping, but in `failures`.
    """

    __module__ = "montmort"

    @property
    def axes(self) -> list[str]:
        """The names of the parameters that range."""
        return list(self._json["rows"][0]["parameters"])

    @property
    def quantities(self) -> list[str]:
        return list(next((row["quantities"] for row in self._json["rows"] if "quantities" in row), ()))

    @functools.cached_property
    def _rows(self) -> dict[Any, dict[str, Any]]:
        points = (tuple(map(_coordinate, row["parameters"].values())) for row in self._json["rows"])
        return {point if len(point) > 1 else point[0]: row for point, row in zip(points, self._json["rows"])}

    @property
    def failures(self) -> dict[Any, Error]:
        """The error of each row that failed."""
        return {point: error_of(row["error"]) for point, row in self._rows.items() if "error" in row}

    @property
    def stopped(self) -> Error | None:
        """The limit that left the last rows untried, if one did."""
        return error_of(self._json["error"]) if "error" in self._json else None

    def __getitem__(self, point: Any) -> Any:
        try:
            row = self._rows[tuple(map(_coordinate, point)) if isinstance(point, tuple) else _coordinate(point)]
        except (KeyError, TypeError, ValueError, OverflowError):
            raise KeyError(f"there is no row at {point!r}: this table is indexed by {', '.join(self.axes)}") from None
        if "error" in row:
            raise KeyError(f"the row at {point} failed: {row['error']['message']}")
        figures = {name: figure_of(datum) for name, datum in row["quantities"].items()}
        return figures if len(figures) > 1 else figures.popitem()[1]

    def __iter__(self) -> Iterator[Any]:
        return (point for point, row in self._rows.items() if "error" not in row)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _warn(self) -> None:
        super()._warn()
        if failures := self._document("failures"):
            warn("some rows are missing:\n" + failures.rstrip())

    def to_pandas(self, floats: bool = False) -> Any:
        """A DataFrame with a column for each quantity, indexed by the parameters. A row that failed is empty.

        It holds Fractions and enclosures, unless you ask for floats.
        """
        import pandas

        def cells(point: Any, row: dict[str, Any]) -> list[Any]:
            place = point if isinstance(point, tuple) else (point,)
            figures = [figure_of(row.get("quantities", {}).get(name)) for name in quantities]
            if floats:
                return [*(x if type(x) is int else float(x) for x in place), *map(_rough, figures)]
            return [*place, *figures]

        axes, quantities = self.axes, self.quantities
        rows = [cells(point, row) for point, row in self._rows.items()]
        frame = pandas.DataFrame(rows).set_index(list(range(len(axes))))
        return frame.rename_axis(axes).set_axis(quantities, axis="columns")

    def to_csv(self) -> str:
        return self._document("csv")

    def to_latex(self) -> str:
        return self._document("latex")


class Law(Result):
    """From `guess`. A part that was not found is None. The terms are `a(n)`, and a generating function is in `x`."""

    __module__ = "montmort"

    @property
    def status(self) -> str:
        """Of the recurrence or the period: `proved`, `conjectured` or `none`."""
        return str(self._json["status"])

    @property
    def conjectured(self) -> list[str]:
        """The parts that are not proved. A proved recurrence may have a guessed limit."""
        return ["closed_form" if part == "root_sum" else part for part in self._json["conjectured"]]

    def _formula(self, part: str, text: str | None = None) -> Formula | None:
        if (text := text or self._json[part]) is None:
            return None
        return Formula(text, (self._json["range"]["name"], "x"), conjectured=part in self.conjectured)

    @property
    def recurrence(self) -> Formula | None:
        """An equation, which holds from the index `holds_from["recurrence"]`."""
        if (rule := self._json["recurrence"]) is None:
            return None
        n, a = self._json["range"]["name"], "a"
        if n == a:
            a = "Function('b')"
        terms = [
            f"({c})*{a}({n}{f' - {lag}' if lag else ''})" for lag, c in enumerate(rule["coefficients"]) if c != "0"
        ]
        return self._formula("recurrence", f"Eq({' + '.join(terms)}, {rule['constant']})")

    @property
    def closed_form(self) -> Formula | None:
        """It holds from the index `holds_from["closed_form"]`."""
        return self._formula("closed_form", self._json["closed_form"] or self._json["root_sum"])

    @property
    def holds_from(self) -> dict[str, int]:
        """The first index at which the recurrence and the closed form hold, for those that there are."""
        starts = {
            "recurrence": (self._json["recurrence"] or {}).get("from"),
            "closed_form": self._json["closed_form_from"],
        }
        return {part: start for part, start in starts.items() if start is not None}

    @property
    def generating_function(self) -> Formula | None:
        return self._formula("generating_function")

    @property
    def limit(self) -> Formula | None:
        return self._formula("limit")

    @property
    def asymptotic(self) -> Formula | None:
        return self._formula("asymptotic")

    @property
    def period(self) -> dict[str, Any] | None:
        """`a(n + period) = a(n) + saltus`, from the index `from`."""
        period: dict[str, Any] | None = self._json["period"]
        return period and period | {"saltus": figure_of(period["saltus"])}

    @property
    def known_as(self) -> list[dict[str, str]]:
        """Classic sequences that match, each with its `name`, `oeis` and `scaling`."""
        return list(self._json["known_as"] or ())

    @property
    def term(self) -> Any:
        """The one that `at=` asked for. It is conjectured if `at` is among `conjectured`."""
        return figure_of(self._json.get("at", {}).get("value"))

    def _warn(self) -> None:
        super()._warn()
        if "at" in self.conjectured:
            warn("the term is conjectured: the law that gives it is not proved")

    def to_sympy(self) -> dict[str, Any]:
        """Each formula that was found, under the name of its attribute."""
        parts = ("recurrence", "closed_form", "generating_function", "limit", "asymptotic")
        return {part: formula.to_sympy() for part in parts if (formula := getattr(self, part)) is not None}

    def to_latex(self) -> str:
        return self._document("latex")


def _with_figures(record: Any) -> Any:
    if isinstance(record, list):
        return [_with_figures(item) for item in record]
    if not isinstance(record, dict):
        return record
    numeric = ("value", "values", "chance", "chances")
    return {
        key: item if key == "state" else figure_of(item) if key in numeric else _with_figures(item)
        for key, item in record.items()
    }


class Strategy(Result):
    """From `strategy`. Moves and variables are strings, as the model would print them."""

    __module__ = "montmort"

    def _from_places(self, key: str) -> list[dict[str, Any]]:
        rows = []
        for place in self._json["places"]:
            venue = {name: item for name, item in place.items() if name not in ("rules", "choices")}
            rows += [venue | _with_figures(row) for row in place[key]]
        return rows

    @property
    def rules(self) -> list[dict[str, Any]]:
        """Each has a condition `when`, and a `move`. It is empty where moves are mixed or shared, and with `why`."""
        return self._from_places("rules") if "places" in self._json else []

    @functools.cached_property
    def choices(self) -> list[dict[str, Any]]:
        """A dict for each choice, with the keys that it has in the command's JSON. With `why`, there is one."""
        if "places" in self._json:
            return self._from_places("choices")
        heading = ("format", "model", "entry", "parameters", "notes", "warnings")
        listed = (self._json[key] for key in ("choices", "box", "measurements") if key in self._json)
        rows = next(listed, [{key: item for key, item in self._json.items() if key not in heading}])
        return [_with_figures(row) for row in rows]

    def _warn(self) -> None:
        # The choices may be millions, and are parsed only if they are wanted.
        document = self.to_json()
        for text in json.JSONDecoder().raw_decode(document, document.index("[", document.index('\n  "warnings"')))[0]:
            warn(text)

    def to_pandas(self) -> Any:
        """A DataFrame of the choices. Each variable is a column, such as `state.pot`."""
        import pandas

        return pandas.json_normalize(self.choices)


class Report(Plotted):
    """From `report`. A notebook shows it, and `save` writes it."""

    __module__ = "montmort"

    def to_html(self) -> str:
        """One page that needs no network."""
        return self._document("page")

    def save(self, path: str | os.PathLike[str]) -> None:
        """A file that is there is replaced only once the new one is whole."""
        if b"\0" in (name := os.fsencode(path)):
            raise ValueError("embedded null byte")
        if failure := _engine.save_file(name, self.to_html()):
            raise OSError(failure, os.strerror(failure), os.fspath(path))

    def __getstate__(self) -> dict[str, Any]:
        self.to_html()
        return super().__getstate__()
