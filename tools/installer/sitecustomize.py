"""The installed Python runs this as it starts, so that Numba finds the solver ready compiled."""

import ctypes
import os
import sys

_AVX2_INSTRUCTIONS = 40

if sys.platform == "win32":
    os.environ["NUMBA_CACHE_DIR"] = f"{sys.prefix}\\kernels"
    os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "kernel_cache.InstalledCacheLocator"
    # Another processor compiles the solver for itself, once, into the same folder.
    if ctypes.windll.kernel32.IsProcessorFeaturePresent(_AVX2_INSTRUCTIONS):
        os.environ["NUMBA_CPU_NAME"] = "x86-64-v3"
        os.environ["NUMBA_CPU_FEATURES"] = "+avx2"
