// Takes the place of the C library's lookup of users in the static binary. That lookup loads the
// system's plug-ins, which are built for another version of the library and may crash this one.
// LLVM asks only when HOME is not set, and we then do without a cache folder.

#include <cstddef>
#include <sys/types.h>

struct passwd; // NOLINT(readability-identifier-naming)

// NOLINTBEGIN(readability-identifier-naming): these are the C library's names.
extern "C" int getpwuid_r(uid_t, passwd *, char *, size_t, passwd **found) {
  *found = nullptr;
  return 0;
}

extern "C" int getpwnam_r(const char *, passwd *, char *, size_t, passwd **found) {
  *found = nullptr;
  return 0;
}
// NOLINTEND(readability-identifier-naming)
