// What the command leaves on disk when it is misdirected or killed.
#include <fcntl.h>
#include <unistd.h>

#include <regex>

#include "catch.hpp"
#include "command.hpp"

namespace isowalk::test {
namespace {

TEST_CASE("No command writes over its own input") {
  const Sandbox sandbox;
  succeed(sandbox, "cp " + set_file("msidh-l4") +
                       " set.json && ln -s set.json soft.json && ln set.json hard.json && "
                       "\"$ISOWALK\" plan --params set.json --out plan.json && echo word > password && "
                       "cp \"$SOURCE/tests/vectors/lab/costs.json\" .");
  const std::string before = succeed(sandbox, "cat *");
  for (const char* arguments :
       {"plan --params set.json --out set.json --force", "plan --params soft.json --svg ./set.json --force",
        "plan --params set.json --out hard.json --force",
        "plan --params set.json --plan plan.json --out plan.json --force",
        "plan --params set.json --costs costs.json --svg costs.json --force",
        "costs --params set.json --out set.json --force", "params header set.json --out ../work/set.json --force",
        "exchange --params set.json --csv soft.json",
        "exchange --params set.json --scheme pake --password-file password --csv password",
        "compare --params set.json --costs costs.json --csv costs.json"})
    check_fails(sandbox.run(arguments), 2, "is this command's own input");
  CHECK(succeed(sandbox, "cat *") == before);

  succeed(sandbox, "touch msidh-32 && \"$ISOWALK\" plan --params msidh-32 --out msidh-32 --force");  // The name wins.
  succeed(sandbox,
          "\"$ISOWALK\" params generate --from set.json --out set.json --force && ! cmp -s set.json hard.json");
}

/// False, and a skipped test, where system calls cannot be traced.
bool can_trace(const Sandbox& sandbox) {
  if (sandbox.shell("strace -o /dev/null true").status == 0) return true;
  skip("strace cannot trace here");
  return false;
}

const std::string small_keygen = " \"$ISOWALK\" keygen --role alice --out k --params " + set_file("msidh-l4");

TEST_CASE("A keygen that is killed at any write leaves no draft, and no public key without its secret", "[host]") {
  const int nameless = open(std::filesystem::temp_directory_path().c_str(), O_WRONLY | O_TMPFILE, 0600);
  if (nameless < 0) return skip("this file system has no O_TMPFILE");
  close(nameless);
  using Files = std::set<std::string>;
  const auto [call, turn, left] = GENERATE(table<std::string, int, Files>({{"fsync", 1, {}},
                                                                           {"fsync", 4, {}},
                                                                           {"linkat", 1, {}},
                                                                           {"fsync", 5, {"k.key"}},
                                                                           {"linkat", 2, {"k.key"}},
                                                                           {"fsync", 6, {"k.key", "k.pub"}}}));
  CAPTURE(call, turn);
  const Sandbox sandbox;
  if (!can_trace(sandbox)) return;
  const std::string kill =
      "strace -o /dev/null -e inject=" + call + ":signal=KILL:error=EIO:when=" + std::to_string(turn);
  CHECK(sandbox.shell(kill + small_keygen + "; echo $?").out == "137\n");
  CHECK(sandbox.files() == left);
}

TEST_CASE("A file and then its folder are on the disk before anything is printed", "[host]") {
  const Sandbox sandbox;
  if (!can_trace(sandbox)) return;
  succeed(sandbox, "\"$ISOWALK\" keygen --role bob --out b --params " + set_file("msidh-l4"));
  for (const std::string& command : {small_keygen, std::string(" \"$ISOWALK\" derive --key k.key --peer-key @b.pub"),
                                     std::string(" \"$ISOWALK\" exchange --params sidh-p434 --csv rows.csv")}) {
    CAPTURE(command);
    // Each call as a letter: a write to a file, a sync, a new name, and the output.
    const std::string calls =
        succeed(sandbox, "strace -o ../calls" + command +
                             " >/dev/null && sed -nE 's/^write\\(1,.*/O/p; s/^write\\([3-9].*/W/p; s/^fsync.*/S/p; "
                             "s/^(linkat|rename).*/N/p' ../calls | tr -d '\\n'");
    CHECK(std::regex_search(calls, std::regex("WS(N*S)+O$")));
  }
}

TEST_CASE("Output is written without hard links, and without a rename that refuses to replace", "[host]") {
  const Sandbox sandbox;
  if (!can_trace(sandbox)) return;
  const std::string lacking = "strace -o /dev/null -e inject=link,linkat:error=EPERM" +
                              GENERATE(std::string(), std::string(" -e inject=renameat2:error=EINVAL"));
  succeed(sandbox, lacking + small_keygen);
  succeed(sandbox, lacking + " \"$ISOWALK\" keygen --role bob --out b --params " + set_file("msidh-l4"));
  check_mentions(succeed(sandbox, lacking + " \"$ISOWALK\" derive --key k.key --peer-key @b.pub"), "session_key");
  check_mentions(sandbox.read("k.key"), "bound_to");
  for (int turn = 0; turn < 2; ++turn)
    succeed(sandbox, lacking + " \"$ISOWALK\" plan --params sidh-p434 --out p --force");
  CHECK(sandbox.files() == std::set<std::string>{"b.key", "b.pub", "k.key", "k.pub", "p"});
  CHECK(status(sandbox.path("k.key")).permissions() == std::filesystem::perms{0600});
}

TEST_CASE("A name that is no text, or a type that cannot compile, is refused by cause in valid text") {
  const Sandbox sandbox;
  const std::string generate = "params generate --lambda 4 --out set.json --name ";
  for (const char* name : {"'a\xef\xbf\xbf'", "'a\xc2\x9b'"})
    check_fails(sandbox.run(generate + name), 1, "control character");
  succeed(sandbox, "iconv -t UTF-16 " + set_file("msidh-l4") + " > wide.json && printf '{\"a\\351' > latin.json");
  check_fails(sandbox.run("params check wide.json"), 1, "UTF-16");
  for (const char* arguments : {"params check latin.json", "params check '\xe9\x1b[2J'", "'--\xc2\x9b'"}) {
    const Outcome outcome = sandbox.run(arguments);
    CHECK(outcome.status != 0);
    CHECK(std::regex_match(outcome.err, std::regex("error: [ -~]*\n")));
  }
  for (const char* type : {"class::X", "app::std::X", "app::NULL", "a__b::X"})
    check_fails(sandbox.run(std::string("params header sidh-p434 --out set.hpp --type ") + type), 2,
                "which C++ reserves");
}

}  // namespace
}  // namespace isowalk::test
