"""Has CMake build the extension module. All else about the package is in pyproject.toml."""

import re
import subprocess
import sys
from pathlib import Path

import pybind11
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).parent.resolve()
(VERSION,) = re.findall(r"project\(whowins VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())


class BuildByCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        package = Path(self.get_ext_fullpath(extension.name)).parent.resolve()
        tools = [
            f"-DPython_EXECUTABLE={sys.executable}",
            f"-Dpybind11_DIR={pybind11.get_cmake_dir()}",
        ]
        # pip's tools are in a temporary folder, which the cache of an earlier build would name.
        (ROOT / "build-wheel" / "CMakeCache.txt").unlink(missing_ok=True)
        for arguments in (
            ["--preset", "wheel", *tools],
            ["--build", "build-wheel", "--target", "whowins_python"],
            [
                "--install",
                "build-wheel",
                "--component",
                "python",
                "--strip",
                "--prefix",
                str(package),
            ],
        ):
            subprocess.run(["cmake", *arguments], cwd=ROOT, check=True)


setup(
    version=VERSION,
    ext_modules=[Extension("whowins._core", sources=[])],
    cmdclass={"build_ext": BuildByCMake},
    options={"build": {"build_base": "build-wheel/setuptools"}},
)
