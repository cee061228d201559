"""Linux on ARM64, under qemu. Its `char` has no sign, and it can fuse a multiply with an add."""

from pathlib import Path

from ports import workshop
from ports.port import Port
from ports.workshop import is_made, making


class Arm64(Port):
    name = "arm64"
    platform = "linux-aarch64"
    tags = ("linux_aarch64", "manylinux_2_28_aarch64", "manylinux2014_aarch64")
    version = "3.13"

    def set_up(self) -> None:
        workshop.debian("qemu-user", "gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross")
        if not is_made(self.home / "python", self.version):
            with making(self.home / "python", self.version):
                workshop.conda(self.home / "python", "linux-aarch64", f"python={self.version}")

    def compiler(self) -> dict[str, str]:
        return {
            "CC": "aarch64-linux-gnu-gcc",
            "LDSHARED": "aarch64-linux-gnu-gcc -shared",
            "CFLAGS": f"-O2 -DNDEBUG -I{self.home}/python/include/python{self.version}",
        }

    def python(self, *words: str | Path) -> str:
        qemu = [
            "qemu-aarch64",
            "-L",
            "/usr/aarch64-linux-gnu",
            f"{self.home}/python/bin/python{self.version}",
        ]
        return workshop.run([*qemu, *words], {"PYTHONPATH": ":".join(map(str, self.path))}, self.checkout)
