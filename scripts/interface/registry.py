"""The part of Khronos's gl.xml that tgl implements."""

import sys
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from . import FOLDER

GL_XML = Path("/usr/share/khronos-api/gl.xml")
VERSIONS = [f"GL_VERSION_1_{minor}" for minor in range(6)]
EXTENSIONS = (FOLDER / "extensions.txt").read_text().split()


@dataclass(frozen=True)
class Function:
    name: str
    result: str
    parameters: str

    def declare(self, declarator: str) -> str:
        return f"{self.result}{declarator}({self.parameters});"


@dataclass
class Feature:
    """A version or an extension, with what no earlier one has."""

    name: str
    constants: dict[str, str] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)


def parse_function(command: ElementTree.Element) -> Function:
    name = command.findtext("proto/name", "")
    prototype = "".join(text for proto in command.findall("proto") for text in proto.itertext())
    parameters = ", ".join("".join(parameter.itertext()) for parameter in command.findall("param"))
    return Function(name, prototype.removesuffix(name), parameters or "void")


def load() -> list[Feature]:
    """OpenGL 1.0 to 1.5, then the extensions."""
    if not GL_XML.exists():
        sys.exit(f"{GL_XML} is missing: install Debian's khronos-api")
    root = ElementTree.parse(GL_XML).getroot()
    constants = {
        enum.attrib["name"]: enum.attrib["value"]
        for enum in root.findall("enums/enum")
        if enum.get("api", "gl") == "gl"
    }
    functions = {
        function.name: function for function in map(parse_function, root.findall("commands/command"))
    }
    features = [Feature(name) for name in VERSIONS + EXTENSIONS]
    for feature in features:
        kind = "feature" if feature.name in VERSIONS else "extensions/extension"
        for required in root.findall(f"{kind}[@name='{feature.name}']/require"):
            if required.get("api", "gl") != "gl":
                continue
            for name in (item.attrib["name"] for item in required):
                if name in constants:
                    feature.constants[name] = constants.pop(name)
                elif name in functions:
                    feature.functions.append(functions.pop(name))
    return features
