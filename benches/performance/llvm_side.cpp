// LLVM's side of the benchmark: llvm-side read|write|function|parse RUNS FILE [FUNCTION]
//
// Prints a figure for each run, as figures.rs reads them. All work is from and to memory, on one thread.
#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/raw_ostream.h>

#include <chrono>
#include <cstdio>
#include <malloc.h>

namespace {

using Clock = std::chrono::steady_clock;

llvm::ExitOnError orExit("llvm-side: ");

void printTimeSince(Clock::time_point start, const char *name) {
  std::chrono::duration<double, std::milli> elapsed = Clock::now() - start;
  std::printf("%s.ms %f\n", name, elapsed.count());
}

size_t allocatedBytes() {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

void read(llvm::MemoryBufferRef bitcode) {
  size_t allocatedBefore = allocatedBytes();
  llvm::LLVMContext context;
  auto start = Clock::now();
  auto module = orExit(llvm::parseBitcodeFile(bitcode, context));
  printTimeSince(start, "read");
  std::printf("read.held %zu\n", allocatedBytes() - allocatedBefore);
}

void parse(llvm::MemoryBufferRef text) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic mistake;
  auto start = Clock::now();
  auto module = llvm::parseAssembly(text, mistake, context);
  printTimeSince(start, "parse");
  if (!module)
    orExit(llvm::createStringError(mistake.getMessage()));
}

void write(llvm::MemoryBufferRef bitcode, int runs) {
  llvm::LLVMContext context;
  auto module = orExit(llvm::parseBitcodeFile(bitcode, context));
  for (int run = 0; run < runs; ++run) {
    llvm::SmallVector<char, 0> written;
    llvm::raw_svector_ostream stream(written);
    auto start = Clock::now();
    llvm::WriteBitcodeToFile(*module, stream);
    printTimeSince(start, "write");
    std::printf("write.bytes %zu\n", written.size());
  }
}

void readOneFunction(llvm::MemoryBufferRef bitcode, const char *name) {
  llvm::LLVMContext context;
  auto start = Clock::now();
  // Only when importing does LLVM load nodes one by one, through its index of them.
  auto module = orExit(llvm::getLazyBitcodeModule(bitcode, context, /*ShouldLazyLoadMetadata=*/true,
                                                  /*IsImporting=*/true));
  llvm::Function *function = module->getFunction(name);
  orExit(function ? function->materialize() : llvm::createStringError("there is no function %s", name));
  printTimeSince(start, "function");
}

} // namespace

int main(int count, char **arguments) {
  if (count < 4)
    orExit(llvm::createStringError("usage: llvm-side read|write|function|parse RUNS FILE [FUNCTION]"));
  // Otherwise the reader also runs the verifier on any module with debug info.
  const char *decodeOnly[] = {arguments[0], "-disable-auto-upgrade-debug-info"};
  llvm::cl::ParseCommandLineOptions(2, decodeOnly);

  llvm::StringRef operation = arguments[1];
  int runs = std::atoi(arguments[2]);
  auto file = orExit(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(arguments[3])));
  if (operation == "write")
    write(*file, runs);
  for (int run = 0; operation == "read" && run < runs; ++run)
    read(*file);
  for (int run = 0; operation == "parse" && run < runs; ++run)
    parse(*file);
  for (int run = 0; operation == "function" && count > 4 && run < runs; ++run)
    readOneFunction(*file, arguments[4]);
}
