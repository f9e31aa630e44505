import argparse
import sys
from pathlib import Path

from . import crossover, gorrie, kim_seo, ranzetti, soukharev_hess
from .bench import Bench, ExperimentError, write_whole

EXPERIMENTS = {
    "ranzetti": ranzetti.run,
    "kim-seo": kim_seo.run,
    "soukharev-hess": soukharev_hess.run,
    "gorrie": gorrie.run,
    "crossover": crossover.run,
}
WARNING = "SIDH, all that runs over it, and M-SIDH from these start curves are broken: for research only."


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/experiments",
        description="Rerun the papers' experiments and draw them. Run it again to resume. " + WARNING,
    )
    parser.add_argument("--quick", action="store_true", help="small sizes and few repetitions")
    parser.add_argument("--only", nargs="+", choices=EXPERIMENTS, help="run these alone")
    parser.add_argument("--out", type=Path, help="the folder for results (default: results/full or results/quick)")
    parser.add_argument("--build", type=Path, help="use this finished build, and build nothing")
    return parser.parse_args()


def run(arguments: argparse.Namespace) -> None:
    out = arguments.out or Path("results", "quick" if arguments.quick else "full")
    if out.exists() and any(out.iterdir()) and not (out / "measurements").is_dir():
        raise ExperimentError(f"{out} holds other files, and is left as it is: use another --out")
    build = arguments.build or Path(__file__).parent.parent / "build" / "release"
    bench = Bench(build.resolve(), out, arguments.quick)

    setting = "isowalk {version} on one core of {cpu}, built by {compiler} ({flags}).".format(**bench.setting)
    report = f"# Experiments\n\n{setting}{' Quick mode: the figures are rough.' if bench.quick else ''}\n\n{WARNING}\n"
    for name in arguments.only or EXPERIMENTS:
        section = EXPERIMENTS[name](bench)
        section.figure.suptitle(f"{section.title}\nisowalk on {bench.setting['cpu']}", fontsize=11)
        for suffix in ("png", "pdf"):
            section.figure.savefig(out / f"{name}.{suffix}")
        report += f"\n## {section.title}\n\n{section.text}\n![{section.title}]({name}.png)\n"
    path = out / ("-".join(["report", *(arguments.only or [])]) + ".md")
    write_whole(path, report)
    print(f"Wrote {path} and its figures. {WARNING}")


def main() -> int:
    try:
        run(parse_arguments())
    except (ExperimentError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted: the same command resumes.", file=sys.stderr)
        return 130
    return 0


sys.exit(main())
