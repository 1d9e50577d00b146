#pragma once

#include <string>
#include <string_view>

namespace batchjob::runner {

/// Throws std::system_error, with `what` in it, if a system call has returned -1.
int checked(int result, const std::string& what);

/// A file descriptor, which it closes.
class File {
 public:
  /// With -1 it stands for a file that is empty.
  explicit File(int descriptor = -1) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();
  /// One that cannot be opened is empty.
  static File for_reading(const std::string& path);

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  /// Its first 8 KiB, as they are now.
  [[nodiscard]] std::string contents() const;
  /// Throws if it cannot.
  void replace_contents(std::string_view text) const;

 private:
  int descriptor_;
};

}  // namespace batchjob::runner
