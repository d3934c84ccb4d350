"""The reward tables as text. Each has a column per arm."""

from typing import Any

from analysis.causal.layout import assignment, grid


def describe_exact(tables: dict[str, Any]) -> str:
    rows = {"experimental, P(y | do(x))": tables["experimental"]}
    for actor, cells in tables["observational"].items():
        rows[f"observational, P(y | x), following {actor}"] = cells
    parts = ["Probability of a reward", _table(tables["arms"], rows), *_by_intent(tables)]
    return "\n\n".join(parts + _classes(tables))


def describe_estimates(tables: dict[str, Any]) -> str:
    parts = [
        f"Share of good outcomes [95% interval] in {tables['n']:,} records"
        + (f"; {tables['left_out']:,} more lack an action or an outcome" if tables["left_out"] else ""),
        _table(tables["arms"], {"all records": tables["overall"]}),
        *_by_intent(tables),
    ]
    if tables["agreement"]:
        rows = [
            [
                " and ".join(pair["actors"]),
                pair["n"],
                "-" if pair["kappa"] is None else f"{pair['kappa']:.2f}",
            ]
            for pair in tables["agreement"]
        ]
        parts += ["Agreement between intents", grid([["actors", "n", "kappa"], *rows])]
    caveat = "These estimates are causal only if actions were assigned at random, or from the intents alone."
    return "\n\n".join([*parts, *_classes(tables), caveat])


def _by_intent(tables: dict[str, Any]) -> list[str]:
    parts = []
    for table in tables["intent_specific"]:
        heading = f"Intent-specific, P(y_x | {', '.join(table['actors'])})"
        if "best_policy_reward" in table:
            heading += f"; the best policy earns {table['best_policy_reward']:.3f}"
        if table["rows"] is None:
            body = "  Not shown: these intents occur in too many combinations. Choose fewer with --intent."
        elif not table["rows"]:
            body = "  No record has all of these intents."
        else:
            names = [
                assignment(dict(zip(table["actors"], row["intents"], strict=True))) for row in table["rows"]
            ]
            body = _table(
                tables["arms"], {n: row["rewards"] for n, row in zip(names, table["rows"], strict=True)}
            )
        parts += [heading, body]
    return parts


def _classes(tables: dict[str, Any]) -> list[str]:
    if sum(map(len, tables["classes"])) == 1:
        return []
    return ["Classes of equivalent actors: " + ", ".join(f"{{{', '.join(c)}}}" for c in tables["classes"])]


def _table(arms: list, rows: dict[str, list]) -> str:
    header = ["", *(f"x = {arm}" for arm in arms)]
    return grid([header, *([name, *map(_cell, cells)] for name, cells in rows.items())])


def _cell(cell: dict[str, float] | None) -> str:
    if cell is None:
        return "-"
    interval = f" [{cell['low']:.3f}, {cell['high']:.3f}] n = {cell['n']}" if "n" in cell else ""
    return f"{cell['p']:.3f}{interval}"
