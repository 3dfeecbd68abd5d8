#include "server/cli/Commands.h"

int main(int argc, char **argv) { return alsp::server::run(argc, argv); }
