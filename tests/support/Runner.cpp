#include "support/Runner.h"

#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace alsp::test {
namespace {

constexpr const char *kHelpers = R"(
func.func @test_mix(%state: memref<i64>, %value: i64) -> i64 {
  %factor = arith.constant 1099511628211 : i64
  %shift = arith.constant 31 : i64
  %old = memref.load %state[] : memref<i64>
  %sum = arith.addi %old, %value : i64
  %product = arith.muli %sum, %factor : i64
  %high = arith.shrui %product, %shift : i64
  %new = arith.xori %product, %high : i64
  memref.store %new, %state[] : memref<i64>
  return %new : i64
}
func.func @test_main() -> i64 {
  %one = arith.constant 1 : i64
  %state = memref.alloca() : memref<i64>
  memref.store %one, %state[] : memref<i64>
  affine.for %size = -1 to 20 {
)";

Finished runFunction(const std::string &program, StringRef function) {
  return Sandbox().run(
      say("mlir-opt-22 --convert-linalg-to-loops --expand-strided-metadata --lower-affine "
          "--lower-vector-multi-reduction --convert-vector-to-scf --lower-affine "
          "--convert-scf-to-cf --convert-vector-to-llvm "
          "--convert-to-llvm --reconcile-unrealized-casts | "
          "timeout 120 mlir-runner-22 -entry-point-result=i64 -e ",
          function),
      program);
}

/// Writes the statements that fill the arguments and hash what the call leaves.
class Driver {
public:
  std::string define(const std::string &operation) {
    std::string name = say("%t", count++);
    text += say(name, " = ", operation, "\n");
    return name;
  }

  std::string randomValue(StringRef type) {
    if (type.consume_front("memref<"))
      return randomBuffer(say("memref<", type));
    std::string bits = mix("%one");
    if (type == "i64")
      return bits;
    if (type.starts_with("i") && type != "index")
      return define(say("arith.trunci ", bits, " : i64 to ", type));
    std::string small = define(say("arith.trunci ", bits, " : i64 to i4"));
    return define(
        say(type == "index" ? "arith.index_castui " : "arith.sitofp ", small, " : i4 to ", type));
  }

  void hash(std::string value, StringRef type) {
    if (type.starts_with("memref<")) {
      forEachElement(value, type, [&](const std::string &place, StringRef element) {
        hash(define("memref.load " + place), element);
      });
      return;
    }
    std::string integer = say("i", type.drop_until(llvm::isDigit));
    if (!type.starts_with("i"))
      value = define(say("arith.bitcast ", value, " : ", type, " to ", integer));
    if (type == "index")
      value = define(say("arith.index_cast ", value, " : index to i64"));
    else if (integer != "i64")
      value = define(say("arith.extui ", value, " : ", integer, " to i64"));
    mix(value);
  }

  std::string text;

private:
  std::string mix(const std::string &value) {
    return define(say("func.call @test_mix(%state, ", value, ") : (memref<i64>, i64) -> i64"));
  }

  std::string randomBuffer(const std::string &type) {
    std::string buffer = define("memref.alloc() : " + type);
    forEachElement(buffer, type, [&](const std::string &place, StringRef element) {
      std::string value = randomValue(element);
      text += say("memref.store ", value, ", ", place, "\n");
    });
    return buffer;
  }

  void forEachElement(const std::string &buffer, StringRef type,
                      llvm::function_ref<void(const std::string &, StringRef)> body) {
    StringRef rest = type.split('<').second.drop_back();
    std::vector<std::string> subscripts;
    for (uint64_t size = 0; !rest.consumeInteger(10, size); rest.consume_front("x"))
      text +=
          say("affine.for ", subscripts.emplace_back(say("%t", count++)), " = 0 to ", size, " {\n");
    body(say(buffer, "[", llvm::join(subscripts, ", "), "] : ", type), rest);
    text += std::string(subscripts.size(), '}') + "\n";
  }

  size_t count = 0;
};

std::vector<std::string> typesIn(StringRef list) {
  std::vector<std::string> types;
  for (StringRef type : llvm::split(list.trim("()"), ", "))
    if (!type.empty())
      types.push_back(type.str());
  return types;
}

} // namespace

std::string resultOfMain(const std::string &program) {
  Finished run = runFunction(program, "main");
  return StringRef(run.output + run.errors).trim().str();
}

std::string hashOfEffects(const std::string &program) {
  Finished generic = Sandbox().run("mlir-opt-22 --mlir-print-op-generic", program);
  SmallVector<StringRef> found;
  if (!llvm::Regex(
           R"re(function_type = (\([^)]*\)) -> (\([^)]*\)|[^,]*),.* sym_name = "([^"]*)")re",
           llvm::Regex::Newline)
           .match(generic.output, &found))
    throw std::runtime_error("there is no function to run\n" + generic.errors);
  std::vector<std::string> parameters = typesIn(found[1]);
  std::vector<std::string> results = typesIn(found[2]);

  Driver driver;
  std::vector<std::string> arguments;
  arguments.reserve(parameters.size());
  for (const std::string &type : parameters)
    arguments.push_back(type == "index" ? "%size" : driver.randomValue(type));
  driver.text +=
      say(results.empty() ? "" : say("%result:", results.size(), " = "), "func.call @", found[3],
          "(", llvm::join(arguments, ", "), ") : ", found[1], " -> ", found[2], "\n");
  for (auto [argument, type] : llvm::zip(arguments, parameters))
    driver.hash(argument, type);
  for (auto [i, type] : llvm::enumerate(results))
    driver.hash(say("%result#", i), type);

  size_t end = generic.output.rfind("})");
  Finished run =
      runFunction(say(generic.output.substr(0, end), kHelpers, driver.text,
                      "}\n%hash = memref.load %state[] : memref<i64>\nreturn %hash : i64\n}\n",
                      generic.output.substr(end)),
                  "test_main");
  if (run.status != 0 || run.output.empty())
    throw std::runtime_error("the function cannot be run\n" + run.errors);
  return run.output;
}

} // namespace alsp::test
