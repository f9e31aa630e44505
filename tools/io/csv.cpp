#include "csv.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <iomanip>
#include <sstream>

#include <isowalk/runtime/output.hpp>

#include "exit.hpp"

namespace isowalk::tool {
namespace {

using Record = nlohmann::ordered_json;

/// A spreadsheet would run text that starts like a formula, unless an apostrophe comes first.
std::string cell(const Record& value) {
  if (!value.is_string()) return value.is_null() ? "" : value.dump();
  std::string text = value.get<std::string>();
  if (text.find_first_of("=+-@") == text.find_first_not_of(" \t\r\n") && !text.empty()) text.insert(0, "'");
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::ostringstream quoted;
  quoted << std::quoted(text, '"', '"');
  return quoted.str();
}

std::string heading(const Record& record) {
  std::string text;
  for (const auto& column : record.items()) text.append(text.empty() ? "" : ",").append(column.key());
  return text;
}

/// The file, open for appending and locked against other runs.
class SharedFile {
 public:
  explicit SharedFile(const std::filesystem::path& path)
      : path_(path), descriptor_(open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) fail(errno);
    // Without locks, one write of whole rows to the end of the file still keeps them apart.
    if (flock(descriptor_, LOCK_EX) != 0 && errno != ENOLCK && errno != ENOTSUP && errno != ENOSYS) {
      const int error = errno;
      close(descriptor_);
      fail(error);
    }
    size_ = std::max<off_t>(lseek(descriptor_, 0, SEEK_END), 0);  // A pipe has no size.
  }
  SharedFile(const SharedFile&) = delete;
  SharedFile& operator=(const SharedFile&) = delete;
  ~SharedFile() { close(descriptor_); }

  /// What must come before new rows: the heading, a missing line end, or nothing.
  [[nodiscard]] std::string preamble(const std::string& columns) const {
    if (size_ == 0) return columns + "\n";
    std::string first(ct::without_bom(read(0, 4 * columns.size())));
    first.resize(std::min(first.size(), first.find_first_of("\r\n")));
    std::erase(first, '"');
    if (first != columns)
      throw UsageError(path_.string() + " is left as it is, since its first line is not the heading " + columns);
    return read(size_ - 1, 1) == "\n" ? "" : "\n";
  }

  void append(std::string_view text) const {
    while (!text.empty()) {
      const ssize_t written = write(descriptor_, text.data(), text.size());
      if (written < 0) {
        const int error = errno;
        [[maybe_unused]] const int undone = ftruncate(descriptor_, size_);
        fail(error);
      }
      text.remove_prefix(static_cast<std::size_t>(written));
    }
  }

 private:
  [[noreturn]] void fail(int error) const {
    throw UsageError("cannot append to " + path_.string() + ": " + std::generic_category().message(error));
  }

  [[nodiscard]] std::string read(off_t offset, std::size_t most) const {
    std::string text(most, '\0');
    const ssize_t length = pread(descriptor_, text.data(), most, offset);
    if (length < 0) fail(errno);
    return text.substr(0, static_cast<std::size_t>(length));
  }

  std::filesystem::path path_;
  int descriptor_;
  off_t size_ = 0;
};

}  // namespace

void require_appendable(const std::filesystem::path& path, const Record& record) {
  if (!std::filesystem::exists(path)) return runtime::require_writable(path, true);
  if (!std::filesystem::is_fifo(path)) (void)SharedFile(path).preamble(heading(record));
}

void append_csv(const std::filesystem::path& path, const std::vector<Record>& records) {
  const SharedFile file(path);
  std::string text = file.preamble(heading(records.at(0)));
  for (const Record& record : records) {
    for (const Record& value : record) text.append(cell(value)).append(",");
    text.back() = '\n';
  }
  file.append(text);
  if (std::filesystem::is_regular_file(path)) runtime::make_durable(path);
}

}  // namespace isowalk::tool
