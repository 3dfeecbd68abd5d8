#include "server/Heap.h"
#include "server/cli/Commands.h"

int main(int argc, char **argv) {
  alsp::server::growHeapsInLargeSteps();
  return alsp::server::run(argc, argv);
}
