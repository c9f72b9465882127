"""Runs a recipe through a peer or the command, on one thread: peers.py RUNNER FOLDER.

Prints the seconds and the quality as JSON, or null for a peer that is not installed.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import command
import numpy as np
from recipe import Array, Measured, Recipe, best_time, rmse

BATCH = 512


def openblas(recipe: Recipe) -> Measured:
    """The bare product, in tiles that stay in the cache."""
    signals, atoms = recipe["signals"], np.ascontiguousarray(recipe["dictionary"].T)
    tile = (1 << 17) // atoms.shape[1]
    product = np.empty((tile, atoms.shape[1]), signals.dtype)
    tiles = [signals[first : first + tile] for first in range(0, len(signals), tile)]
    return best_time(lambda: [np.matmul(t, atoms, out=product[: len(t)]) for t in tiles])[0], None


def spams(recipe: Recipe) -> Measured | None:
    if not find_spec("spams"):
        return None
    import spams

    signals, options = recipe["signals"], recipe.options
    if recipe.call == "learn":
        steps = round(options["epochs"] * len(signals) / BATCH)
        train = partial(spams.trainDL, mode=3, batchsize=BATCH, numThreads=1, verbose=False)
        start = recipe["start"].T
        seconds, atoms = best_time(
            lambda: train(signals.T, D=start.copy("F"), lambda1=options["sparsity"], iter=steps)
        )
        return seconds, command.error_under_omp(recipe, atoms.T)
    if "l1" in options:
        code = partial(spams.lasso, lambda1=options["l1"], mode=2)
    else:
        # Without both zeros it may return empty codes.
        code = partial(spams.omp, L=options["sparsity"], eps=0.0, lambda1=0.0)
    seconds, codes = best_time(lambda: code(signals.T, recipe["dictionary"].T, numThreads=1))
    return seconds, rmse(codes.T @ recipe["dictionary"], signals)


def scikit_learn(recipe: Recipe) -> Measured:
    from sklearn.decomposition import MiniBatchDictionaryLearning, sparse_encode

    signals, options = recipe["signals"], recipe.options
    if recipe.call == "learn":
        # It learns with the lasso only. A penalty of a deviation or two gives about five atoms.
        learner = MiniBatchDictionaryLearning(
            options["atoms"],
            alpha=2 * float(signals.std()),
            fit_algorithm="cd",
            max_iter=options["epochs"],
            batch_size=BATCH,
            dict_init=recipe["start"].astype(np.float64),
            max_no_improvement=None,
            tol=0,
            random_state=0,
        )
        seconds, _ = best_time(lambda: learner.fit(signals.astype(np.float64)))
        return seconds, command.error_under_omp(recipe, learner.components_.astype(signals.dtype))
    if "l1" in options:
        code = partial(sparse_encode, algorithm="lasso_lars", alpha=options["l1"])
    else:
        code = partial(sparse_encode, algorithm="omp", n_nonzero_coefs=options["sparsity"])
    # All the signals would take minutes, so a part is timed and the time scaled up.
    part = signals[: len(signals) // 20]
    seconds, codes = best_time(lambda: code(part, recipe["dictionary"]))
    return seconds * len(signals) / len(part), rmse(codes @ recipe["dictionary"], part)


def scikit_image(recipe: Recipe) -> Measured:
    from skimage.restoration import inpaint_biharmonic

    def restore(i: int) -> tuple[float, Array]:
        image, mask = recipe.arrays["image"][i], recipe.arrays["mask"][i][..., 0] != 0
        seconds, filled = best_time(lambda: inpaint_biharmonic(image, mask, channel_axis=-1))
        return seconds, np.round(255 * filled)

    return recipe.restore_pictures(restore)


def bm3dcuda(recipe: Recipe, step: int, search: int) -> Measured | None:
    """Both stages of VapourSynth-BM3DCUDA's CPU plug-in."""
    if not find_spec("vapoursynth"):
        return None
    import vapoursynth as vs

    if not hasattr(vs.core, "bm3dcpu"):
        return None
    vs.core.num_threads = 1
    # The plug-in takes three quarters of the sigma that it is given, and loses 2 dB by that.
    sigma = recipe.options["sigma"] * 4 / 3
    stage = partial(vs.core.bm3dcpu.BM3D, sigma=sigma, block_step=step, bm_range=search)

    def restore(i: int) -> tuple[float, Array]:
        noisy = recipe.arrays["image"][i][..., 0]
        blank = vs.core.std.BlankClip(width=noisy.shape[1], height=noisy.shape[0], format=vs.GRAYS)
        frame = blank.get_frame(0).copy()
        np.asarray(frame[0])[:] = noisy / 255
        clip = blank.std.ModifyFrame(blank, lambda **_: frame)
        seconds, result = best_time(lambda: stage(clip, ref=stage(clip)).get_frame(0))
        return seconds, 255 * np.asarray(result[0])

    return recipe.restore_pictures(restore)


def ipol_bm3d(recipe: Recipe) -> Measured | None:
    """The whole process, whose files take a negligible part of the time."""
    from PIL import Image

    program = shutil.which("bm3d") or shutil.which("bm3d", path=Path(sys.executable).parent)
    if not program:
        return None
    noisy, result = recipe.folder / "noisy.tif", recipe.folder / "result.tif"
    line = [program, noisy, str(recipe.options["sigma"]), result, "-nb_threads", "1"]

    def restore(i: int) -> tuple[float, Array]:
        Image.fromarray(recipe.arrays["image"][i][..., 0]).save(noisy)
        seconds, _ = best_time(lambda: subprocess.run(line, check=True, capture_output=True))
        return seconds, np.asarray(Image.open(result))

    return recipe.restore_pictures(restore)


RUNNERS: dict[str, Callable[[Recipe], Measured | None]] = {
    "cli": command.run,
    "openblas": openblas,
    "spams": spams,
    "scikit-learn": scikit_learn,
    "scikit-image": scikit_image,
    "bm3dcuda-step8": partial(bm3dcuda, step=8, search=9),
    "bm3dcuda-step4": partial(bm3dcuda, step=4, search=9),
    "bm3dcuda-step3": partial(bm3dcuda, step=3, search=19),
    "ipol-bm3d": ipol_bm3d,
}

if __name__ == "__main__":
    runner, folder = sys.argv[1:]
    measured = RUNNERS[runner](Recipe.read(Path(folder)))
    print(json.dumps(measured and {"seconds": measured[0], "quality": measured[1]}))
