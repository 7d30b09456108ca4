// Writes the tables beside it, which mod.rs describes. Run it in this folder:
//
//   clang++-22 generate.cpp $(llvm-config-22 --cxxflags --ldflags --libs) -o generate && ./generate

#include <llvm/IR/Attributes.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/LLVMContext.h>

#include <fstream>
#include <map>

using namespace llvm;

static std::string attributesOf(LLVMContext &context, Intrinsic::ID id) {
  // The signature decides only the type within `range`, which the printer fills in.
  Type *wide = Type::getInt64Ty(context);
  AttributeList list = Intrinsic::getAttributes(context, id, FunctionType::get(wide, std::vector(64, wide), false));
  std::string line;
  for (AttributeSet set : list)
    line += set.getAsString() + "|";
  return line.substr(0, line.find_last_not_of('|') + 1);
}

// `v` or `r` for no result or one, and the number of parameters.
static std::string shapeOf(Intrinsic::ID id) {
  using Part = Intrinsic::IITDescriptor;
  SmallVector<Part> parts;
  Intrinsic::getIntrinsicInfoTableEntries(id, parts);
  int parameters = -1;
  for (Part part : parts) {
    // The parts of a struct or vector follow it.
    int inner = part.Kind == Part::Struct ? part.Struct_NumElements
                                          : part.Kind == Part::Vector || part.Kind == Part::SameVecWidthArgument;
    parameters += (part.Kind != Part::VarArg) - inner;
  }
  return (parts[0].Kind == Part::Void ? "v" : "r") + std::to_string(parameters);
}

int main() {
  LLVMContext context;
  std::ofstream lists("attributes.txt");
  std::map<std::string, size_t> numbers;
  for (bool ofTargets : {false, true}) {
    std::map<std::string, Intrinsic::ID> sorted;
    for (Intrinsic::ID id = 1; id < Intrinsic::num_intrinsics; ++id)
      if (Intrinsic::isTargetIntrinsic(id) == ofTargets)
        sorted[Intrinsic::getBaseName(id).drop_front(5).str()] = id;
    std::ofstream names(ofTargets ? "target-names.txt" : "names.txt");
    std::string previous, previousEnd;
    size_t column = 0;
    for (auto &[name, id] : sorted) {
      auto [entry, isNew] = numbers.emplace(attributesOf(context, id), numbers.size());
      if (isNew)
        lists << entry->first << '\n';
      size_t shared = std::mismatch(name.begin(), name.end(), previous.begin(), previous.end()).first - name.begin();
      std::string end = "=" + std::to_string(entry->second) + shapeOf(id) + (Intrinsic::isOverloaded(id) ? "*" : "");
      std::string word = std::to_string(shared) + ":" + name.substr(shared) + (end == previousEnd ? "" : end);
      bool wraps = column + word.size() >= 120;
      names << (wraps ? "\n" : column ? " " : "") << word;
      column = (wraps ? 0 : column + 1) + word.size();
      previous = name, previousEnd = end;
    }
    names << '\n';
  }
}
