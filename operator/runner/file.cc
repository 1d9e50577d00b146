#include "runner/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace batchjob::runner {

int checked(int result, const std::string& what) {
  if (result == -1) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

File::~File() {
  if (is_open()) close(descriptor_);
}

File File::for_reading(const std::string& path) { return File(open(path.c_str(), O_RDONLY | O_CLOEXEC)); }

std::string File::contents() const {
  std::array<char, 8192> buffer{};
  const ssize_t size = is_open() ? pread(descriptor_, buffer.data(), buffer.size(), 0) : 0;
  return {buffer.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
}

// To empty the file first would leave a moment in which a kill finds nothing in it.
void File::replace_contents(std::string_view text) const {
  const bool is_written = pwrite(descriptor_, text.data(), text.size(), 0) == std::ssize(text);
  checked(is_written ? 0 : -1, "cannot write the report");
  if (lseek(descriptor_, 0, SEEK_END) > std::ssize(text)) {
    checked(ftruncate(descriptor_, std::ssize(text)), "cannot shorten the report");
  }
}

}  // namespace batchjob::runner
