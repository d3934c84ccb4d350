from pathlib import Path

import click

from stimuli.errors import InputError

_PATH = click.Path(path_type=Path)
_norms = click.argument("norms", nargs=-1, required=True, type=_PATH)
_avoid = click.option(
    "--avoid", multiple=True, metavar="FILE", type=_PATH, help="Words to avoid, or a word list. Repeatable."
)
_allow_offensive = click.option(
    "--allow-offensive", is_flag=True, help="Turn off the built-in list of slurs and sexual terms."
)


@click.group()
def command() -> None:
    """Build a word list from association norms, or audit one."""


@command.command()
@_norms
@click.option(
    "--count", default=50, show_default=True, type=click.IntRange(1, 100_000), help="How many triplets."
)
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same list.")
@click.option("--out", required=True, metavar="FILE", type=_PATH, help="The list to write: .csv or .xlsx.")
@_avoid
@_allow_offensive
def build(
    norms: tuple[Path, ...], count: int, seed: int, out: Path, avoid: tuple[Path, ...], allow_offensive: bool
) -> None:
    """Pick triplets from NORMS: USF or Small World of Words files, or their folder."""
    from stimuli import audit, builder
    from stimuli.norms import load_norms, norms_files
    from stimuli.word_list import save_word_list

    if out.exists() and any(path.exists() and out.samefile(path) for path in (*norms_files(norms), *avoid)):
        raise InputError(f"{out} is one of the inputs. Name another file for the output.")
    unwanted, offensive = _words(avoid, allow_offensive)
    associations = load_norms(norms)
    triplets = builder.build(associations, count, seed, unwanted, offensive)
    if earlier := save_word_list(out, triplets):
        click.echo(f"The list that was in {out} is kept as {earlier}.")
    click.echo(audit.describe(triplets, associations))
    click.echo(f"Wrote {out}. Read it before you use it: the norms cannot tell what is dated or upsetting.")


@command.command()
@click.argument("word_list", metavar="LIST", type=_PATH)
@_norms
@_avoid
@_allow_offensive
def check(word_list: Path, norms: tuple[Path, ...], avoid: tuple[Path, ...], allow_offensive: bool) -> None:
    """Audit LIST against NORMS: strengths, repeated words and associations between items."""
    from stimuli import audit
    from stimuli.norms import load_norms
    from stimuli.word_list import load_word_list

    triplets = load_word_list(word_list)
    unwanted, offensive = _words(avoid, allow_offensive)
    associations = load_norms(norms)
    click.echo(audit.describe(triplets, associations))
    findings = audit.audit(triplets, associations, unwanted | offensive)
    for heading, lines in findings.items():
        click.echo("\n  ".join([f"\n{heading} ({len(lines)})", *lines]))
    if not findings:
        click.echo("\nThe audit found nothing.")


def _words(avoid: tuple[Path, ...], allow_offensive: bool) -> tuple[set[str], set[str]]:
    from stimuli.vocabulary import OFFENSIVE, read_words

    unwanted = {word for path in avoid for word in read_words(path)}
    return unwanted, set() if allow_offensive else read_words(OFFENSIVE)
