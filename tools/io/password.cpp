#include "password.hpp"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>

namespace isowalk::tool {
namespace {

/// While it lasts, the terminal does not show what is typed. The shell gets its own settings back whenever a signal
/// stops or ends the program, and typing is hidden again when it continues.
class HiddenTyping {
 public:
  HiddenTyping() {
    // In the background this waits for the foreground, since until then the settings are the shell's.
    if (tcdrain(STDIN_FILENO) != 0 || tcgetattr(STDIN_FILENO, &before) != 0)
      throw UsageError("there is no terminal to ask for the password on: give --password-file");
    for (std::size_t k = 0; k < signals.size(); ++k) {
      sigaction(signals[k], nullptr, &actions_[k]);
      if (signals[k] == SIGCONT || actions_[k].sa_handler != SIG_IGN)
        handle(signals[k], signals[k] == SIGCONT ? hide : restore_and_obey);
    }
    hide(0);
  }
  HiddenTyping(const HiddenTyping&) = delete;
  HiddenTyping& operator=(const HiddenTyping&) = delete;
  ~HiddenTyping() {
    for (std::size_t k = 0; k < signals.size(); ++k) sigaction(signals[k], &actions_[k], nullptr);
    restore();
  }

 private:
  static void handle(int signal, void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    sigaction(signal, &action, nullptr);
  }

  /// What has been typed and not read is dropped, or the shell would show it.
  static void restore() { tcsetattr(STDIN_FILENO, TCSAFLUSH, &before); }

  /// The prompt follows, on the terminal itself, since standard error may be a file.
  static void hide(int /*signal*/) {
    const int kept = errno;
    termios now{};
    termios hidden = before;
    hidden.c_lflag = (hidden.c_lflag & ~tcflag_t{ECHO}) | ECHONL | ICANON;
    tcdrain(STDIN_FILENO);
    if (tcgetattr(STDIN_FILENO, &now) != 0 || now.c_lflag != hidden.c_lflag || !has_asked) {
      constexpr std::string_view prompt = "Password: ";
      has_asked = true;
      tcsetattr(STDIN_FILENO, TCSAFLUSH, &hidden);
      const int terminal = open("/dev/tty", O_WRONLY | O_CLOEXEC);
      [[maybe_unused]] const ssize_t shown = write(terminal, prompt.data(), prompt.size());
      close(terminal);
    }
    errno = kept;
  }

  static void restore_and_obey(int signal) {
    if (tcgetpgrp(STDIN_FILENO) == getpgrp()) restore();
    handle(signal, SIG_DFL);
    std::raise(signal);
    handle(signal, restore_and_obey);
    hide(signal);  // No SIGCONT follows where there is no shell to stop for.
  }

  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT};
  static inline termios before{};
  static inline std::atomic<bool> has_asked = false;
  std::array<struct sigaction, signals.size()> actions_{};
};

/// A terminal gives one line to each read.
SecretText ask() {
  const HiddenTyping hidden;
  ct::WipedVector<char> line(4096);
  const ssize_t length = read(STDIN_FILENO, line.data(), line.size());
  if (length < 0) throw std::system_error(errno, std::generic_category(), "cannot read the password");
  return SecretText({line.data(), static_cast<std::size_t>(length)});
}

}  // namespace

Password read_password(const PakeArguments& arguments, Console& console) {
  const auto& path = arguments.password_file;
  const std::string subject = path ? "the password in " + *path : "the password";
  const SecretText given = path ? runtime::read_file(*path) : ask();
  if (!arguments.choice.weak_password) {
    // Any white space may lie around a generated one. For another, a fault of the text is the better cause to name.
    const std::string_view whole = ct::without_bom(given);
    return *as_generated(!whole.empty() && as_generated(Password(whole)) ? Password(whole)
                                                                         : runtime::parse_password(given, subject));
  }
  Password password = runtime::parse_password(given, subject);
  const SecretText text = password.text();
  if (ct::is_layout(text.front(), " \t") || ct::is_layout(text.back(), " \t"))
    console.warning(subject + " begins or ends with white space, which counts as part of it");
  return password;
}

}  // namespace isowalk::tool
