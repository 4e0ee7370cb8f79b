"""Write the pages that follow from the code: `python docs/generate.py`."""

from pathlib import Path

from hauberk.cogs.house import ALL_RULES
from hauberk.dispatch.registry import COMMANDS
from hauberk_rules.rulesets import RULESETS

MARK = "<!-- What follows is written by generate.py. -->"


def commands() -> str:
    sections = []
    for name, command in sorted(COMMANDS.items()):
        options = (
            f"- `{option.name}`{' (required)' * option.required}: {option.help}"
            for option in command.options.values()
        )
        sections.append(
            "\n".join(
                [f"### /{name}", "", f"{command.summary} For {command.access.who}.", "", *options]
            ).strip()
        )
    return "\n\n".join(sections)


def house_rules() -> str:
    rows = (
        f"| `{rule.name}` | {RULESETS[rule.ruleset].title if rule.ruleset else 'all'} | {rule.about} "
        f"| {rule.values.allowed} | {rule.default} | {rule.chosen_by} |"
        for rule in ALL_RULES
    )
    return "\n".join(
        ["| Rule | Ruleset | What it does | Values | Default | Chosen by |", "|---" * 6 + "|", *rows]
    )


def pages() -> dict[Path, str]:
    """Each page as it should be: what was written by hand, then the mark, then the rest."""
    generated = {
        Path(__file__).with_name("commands.md"): commands(),
        Path(__file__).with_name("house-rules.md"): house_rules(),
    }
    return {
        page: f"{page.read_text('utf-8').partition(MARK)[0]}{MARK}\n\n{rest}\n"
        for page, rest in generated.items()
    }


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, "utf-8")
