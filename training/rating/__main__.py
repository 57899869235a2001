"""`python -m training.rating [RULES ...]` fits the whole scale, or measures only these rules again."""

import argparse
import json
from dataclasses import asdict, replace

from skill import rule_sets, scale
from training.rating import fitting


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.rating", description="Fit the skill rating.")
    parser.add_argument("rules", nargs="*", metavar="RULES", help="how their names start, such as two-dice")
    starts = tuple(parser.parse_args().rules)
    names = [name for name in rule_sets.named() if name.startswith(starts or "")]
    if unknown := [start for start in starts if not any(name.startswith(start) for name in names)]:
        parser.error(f"no rules are called {unknown[0]}; there are: {', '.join(rule_sets.named())}")
    classic = fitting.classic_games()
    fitted = scale.shipped() if starts else fitting.classic_scale(classic)
    rules = dict(fitted.rules)
    for name in names:
        if name != rule_sets.ONE_OPPONENT:
            rules[name] = fitting.conversion(name, classic)
        print(name, rules[name], flush=True)
    write(replace(fitted, rules={name: rules[name] for name in rule_sets.named() if name in rules}))


def write(fitted: scale.Scale) -> None:
    figures = json.loads(json.dumps(asdict(fitted)), parse_float=lambda text: float(f"{float(text):.5g}"))
    rules = ",\n".join(f"    {json.dumps(name)}: {each}" for name, each in figures.pop("rules").items())
    lines = "".join(f"  {json.dumps(name)}: {value},\n" for name, value in figures.items())
    scale.FIT.write_text(f'{{\n{lines}  "rules": {{\n{rules}\n  }}\n}}\n')


if __name__ == "__main__":
    main()
