"""Fits one of the core's tables again, and writes its C++ file. See docs/fitting.md."""

import argparse
from collections.abc import Callable
from pathlib import Path

import fit_denoiser
import fit_inpainting_schedule
import fit_level_prior
import fit_noise_network
import measure
import tables
from scenes import Photographs


def main() -> None:
    fits: dict[str, tuple[str, Callable[[Photographs], tables.Table]]] = {
        "level-prior": ("level_prior", fit_level_prior.fit),
        "noise-network": ("noise_network", fit_noise_network.fit),
        "white-passes": ("recipes", lambda p: fit_denoiser.fit_recipes(p, asked.recipes, True)),
        "scale-rules": ("scale_rules", fit_denoiser.fit_scale_rules),
        "correlated-passes": (
            "recipes",
            lambda p: fit_denoiser.fit_recipes(p, asked.recipes, False),
        ),
        "inpainting": ("inpainting_schedule", fit_inpainting_schedule.fit),
    }
    parser = argparse.ArgumentParser(prog="npm run fit --", description=__doc__)
    parser.add_argument("table", choices=[*fits, "measure"], help="measure only prints a report")
    parser.add_argument("folders", nargs="+", type=Path, help="of clean pictures, grey and colour")
    parser.add_argument("--recipes", nargs="+", default=[], help="only these, as in best_grey")
    parser.add_argument("--real", type=Path, help="for measure: holds folders of real pairs")
    asked = parser.parse_args()
    if asked.table == "measure":
        return measure.report(Photographs(asked.folders), asked.real or parser.error("no --real"))
    name, fit = fits[asked.table]
    tables.write(name, fit(Photographs(asked.folders)))


if __name__ == "__main__":
    main()
