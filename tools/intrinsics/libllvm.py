"""Asks one release's shared library about its intrinsics. Some releases are packaged without headers, hence ctypes."""

import ctypes
from ctypes import byref, c_bool, c_char_p, c_size_t, c_uint, c_void_p
from typing import NamedTuple

# The library does not say how many intrinsics it has. Those of no target come first, in order.
FIRST_OF_TARGETS, LAST = "llvm.aarch64.", "llvm.xcore.zext"

# `IITDescriptor::IITDescriptorKind` in llvm/IR/Intrinsics.h, by the first release that numbers it so. A kind that
# is spelt in small letters goes by its word in the table.
SCALARS = "void ... mmx token metadata half bfloat float double fp128 Integer Vector Pointer Struct "
DERIVED = " lane Halves Quarters bits "
KINDS = {
    7: SCALARS.replace(" bfloat", "") + "Argument wide narrow Half lanes to to-lane Pointers lane Scalable"
    + DERIVED.removeprefix(" lane"),
    11: SCALARS + "Argument wide narrow Half lanes to to-lane Pointers" + DERIVED + "amx",
    14: SCALARS + "Argument wide narrow Half lanes to to-lane Pointers" + DERIVED + "amx ppc_fp128 AnyPointer",
    17: SCALARS + "Argument wide narrow Half lanes Pointers" + DERIVED + "amx ppc_fp128 target:aarch64.svcount",
    21: SCALARS + "Argument wide narrow Part lanes Pointers" + DERIVED + "amx ppc_fp128 target:aarch64.svcount",
    23: SCALARS + "amx ppc_fp128 target:aarch64.svcount target:wasm.externref target:wasm.funcref "
    + "Overloaded same wide narrow Part lanes" + DERIVED + "Pointers",
}
ARGUMENT_KINDS = {0: "", 1: ":int", 2: ":float", 3: ":vector", 4: ":scalar:pointer"}
SHAPES, ELEMENTS = ["", ":vector", ":scalar"], ["", ":int", ":float", ":pointer"]


class Row(NamedTuple):
    """An intrinsic in one release, in the notations that src/ir/intrinsics describes."""

    is_of_target: bool
    signature: str
    function_attributes: str
    other_attributes: str


class Descriptor(ctypes.Structure):
    _fields_ = [("kind", c_uint), ("number", c_uint), ("is_scalable", c_bool)]


class FixedDescriptor(ctypes.Structure):
    """Up to LLVM 10, where a descriptor of its own makes the next vector scalable."""

    _fields_ = [("kind", c_uint), ("number", c_uint)]
    is_scalable = False


class StringRef(ctypes.Structure):
    _fields_ = [("start", c_char_p), ("length", c_size_t)]


class SmallVector(ctypes.Structure):
    _fields_ = [("start", c_void_p), ("length", c_uint), ("capacity", c_uint)]


class String(ctypes.Structure):
    _fields_ = [("start", c_char_p), ("length", c_size_t), ("inline", ctypes.c_char * 16)]


class Library:
    def __init__(self, release: int, path: str) -> None:
        self.release, self.library = release, ctypes.CDLL(path)
        self.kinds = KINDS[max(first for first in KINDS if first <= release)].split()
        self.id_type = "NS0_2IDE" if release <= 9 else "j"
        self.context = self.call("LLVMContextCreate")
        wide = self.call("LLVMInt64TypeInContext", self.context)
        # A signature decides only the type within `range`, which the table leaves open.
        self.any_signature = self.call("LLVMFunctionType", wide, (c_void_p * 200)(*[wide] * 200), 200, 0)

    def call(self, symbol: str, *arguments, result=c_void_p):
        function = getattr(self.library, symbol)
        function.restype = result
        value = function(*arguments)
        return c_void_p(value) if result is c_void_p else value

    def rows(self) -> dict[str, Row]:
        rows, is_of_target, name = {}, False, ""
        while name != LAST:
            number, previous = len(rows) + 1, name
            name = self.name(number)
            is_of_target |= name < previous and name.startswith(FIRST_OF_TARGETS)
            types = self.types(number)
            count = len(types) - (types[-1] == "...")
            function, *others = self.attributes(number, count)
            rows[name] = Row(is_of_target, " ".join(types), function, "|".join(others).rstrip("|"))
        return rows

    def name(self, number: int) -> str:
        if self.release <= 7:
            return self.call("_ZN4llvm9Intrinsic7getNameENS0_2IDE", number, result=StringRef).start.decode()
        return self.call("LLVMIntrinsicGetName", number, byref(c_size_t()), result=c_char_p).decode()

    def types(self, number: int) -> list[str]:
        """The result and the parameters."""
        storage = ((Descriptor if self.release >= 11 else FixedDescriptor) * 512)()
        vector = SmallVector(ctypes.addressof(storage), 0, len(storage))
        hidden_result = [(c_size_t * 4)()] if self.release >= 23 else []
        symbol = f"_ZN4llvm9Intrinsic28getIntrinsicInfoTableEntriesE{self.id_type}"
        symbol += "RNS_15SmallVectorImplINS0_13IITDescriptorEEE"
        self.call(symbol, *hidden_result, number, byref(vector))
        rest, bound, types = storage[: vector.length], set(), []
        while rest:
            types.append(self.pattern(rest, bound))
        return types

    def pattern(self, rest: list[Descriptor], bound: set[int]) -> str:
        """Takes one type off `rest`. `bound` has the overloaded types that were met."""
        first = rest.pop(0)
        kind, number = self.kinds[first.kind], first.number
        high, low = number >> 16, number & 0xFFFF
        index = number & 0xFF if self.release >= 23 else number >> 3
        match kind:
            case "Integer":
                return f"i{number}"
            case "Vector":
                return f"{'nxv' if first.is_scalable else 'v'}{number} {self.pattern(rest, bound)}"
            case "Scalable":
                return "nx" + self.pattern(rest, bound)
            case "Pointer" if self.release <= 16:
                return f"typed{number} {self.pattern(rest, bound)}"
            case "Pointer":
                return f"p{number}"
            case "Struct":
                return " ".join([f"struct{number}", *(self.pattern(rest, bound) for _ in range(number))])
            case "Argument" if index in bound or number & 7 not in ARGUMENT_KINDS:
                return f"={index}"
            case "Argument":
                bound.add(index)
                return f"T{index}{ARGUMENT_KINDS[number & 7]}"
            case "Overloaded":
                return f"T{index}{SHAPES[low >> 12]}{ELEMENTS[low >> 8 & 15]}"
            case "Pointers" | "AnyPointer":
                own, other = (low, high) if self.release >= 23 else (high, low)
                bound.add(own)
                return f"{'pointers' if kind == 'Pointers' else 'pointer'}{own}:{other}"
            case "Half":
                return f"part{index}:2"
            case "Part":
                return f"part{low}:{high}"
            case "Halves" | "Quarters":
                return f"split{index}:{2 if kind == 'Halves' else 4}"
            case "lanes":
                return f"lanes{index} {self.pattern(rest, bound)}"
            case "same":
                return f"={index}"
            case "wide" | "narrow" | "lane" | "bits" | "to" | "to-lane":
                return f"{kind}{index}"
            case "mmx" if self.release >= 20:
                return "v1 i64"
        return kind

    def attributes(self, number: int, count: int) -> list[str]:
        """Those of the function, the result and each parameter."""
        symbol = f"_ZN4llvm9Intrinsic13getAttributesERNS_11LLVMContextE{self.id_type}"
        symbol += "PNS_12FunctionTypeE" if self.release >= 21 else ""
        attributes, sets = self.call(symbol, self.context, number, self.any_signature), []
        for index in range(-1, count):
            text = String()
            self.call("_ZNK4llvm13AttributeList11getAsStringB5cxx11Ejb", byref(text), byref(attributes), index, 0)
            sets.append(text.start.decode().replace("range(i64 ", "range("))
        return sets
