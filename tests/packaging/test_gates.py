"""The pre-commit hooks and the GitHub action, each in a repository of manifests."""

import os
import re
import shutil
import sys
import unittest

import yaml
from support import PREFIX, ROOT, attempt, copy_source, empty_folder, run, slow

QUOTA = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: team}\nspec: {hard: {cpu: 2}}\n"
EXCEEDED = "quota/exceeded"


def pod(name, cpu):
    return (
        f"apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\n"
        f"spec: {{containers: [{{name: app, resources: {{requests: {{cpu: {cpu}}}}}}}]}}\n"
    )


def commit_all(folder):
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", "--all", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "All", cwd=folder)


class Gate(unittest.TestCase):
    def setUp(self):
        self.scratch = empty_folder(self.id())
        self.folder = self.scratch / "repository"
        self.write("manifests/quota.yaml", QUOTA)
        self.write("manifests/first.yaml", pod("first", 1))
        self.write("package.json", '{"name": "shop", "version": "1.0.0"}')
        commit_all(self.folder)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)


class Hooks(Gate):
    def check(self, hook, **variables):
        """The new pod exceeds the quota only together with files that the commit leaves alone."""
        hooks = copy_source(self.scratch / "hooks")
        commit_all(hooks)
        self.write("manifests/second.yaml", pod("second", 2))
        run("git", "add", "--all", cwd=self.folder)
        env = {**os.environ, "PRE_COMMIT_HOME": str(self.scratch / "cache"), **variables}

        def pre_commit(*words):
            return attempt(sys.executable, "-m", "pre_commit", *words, cwd=self.folder, env=env)

        refused = pre_commit("try-repo", hooks, hook)
        self.assertEqual(refused.returncode, 1, refused.stdout)
        self.assertRegex(refused.stdout, rf"manifests/quota.yaml:4:.* is 3, .*\[{EXCEEDED}\]")
        return hooks, pre_commit

    def test_with_the_installed_command(self):
        path = f"{PREFIX}/bin:{os.environ['PATH']}"
        hooks, pre_commit = self.check("quantity-check-system", PATH=path)

        self.write("manifests/second.yaml", pod("second", 1))
        self.write("chart/template.yaml", "kind: {{ .Values.kind }\n")
        revision = run("git", "rev-parse", "HEAD", cwd=hooks).strip()
        hook = {"id": "quantity-check-system", "args": ["--strict", "manifests"]}
        config = {"repos": [{"repo": str(hooks), "rev": revision, "hooks": [hook]}]}
        self.write(".pre-commit-config.yaml", yaml.safe_dump(config))
        run("git", "add", "--all", cwd=self.folder)
        passed = pre_commit("run")
        self.assertEqual(passed.returncode, 0, passed.stdout)
        self.assertIn("Passed", passed.stdout)

    @slow
    def test_with_the_command_that_it_builds(self):
        self.check("quantity-check", PIP_CONFIG_SETTINGS="setup-args=-Doptimization=0")


class Action(Gate):
    action = yaml.safe_load((ROOT / "action.yml").read_text())

    def run_step(self, **inputs):
        """Does as a runner would: expressions are replaced as text, wherever they stand."""
        defaults = {name: each.get("default") for name, each in self.action["inputs"].items()}

        def filled(text):
            return re.sub(r"\$\{\{ inputs\.(\w+) \}\}", lambda m: (defaults | inputs)[m[1]], text)

        (step,) = self.action["runs"]["steps"]
        env = {name: filled(value) for name, value in step["env"].items()}
        return attempt(
            *(step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", filled(step["run"])),
            cwd=self.folder,
            env={**os.environ, **env, "GITHUB_ACTION_PATH": str(ROOT)},
        )

    def test_it_checks_its_paths_together(self):
        passed = self.run_step(paths="manifests")
        self.assertEqual((passed.returncode, passed.stdout), (0, ""), passed.stderr)

        self.write("more pods/second.yaml", pod("second", 2))
        paths = "manifests\n\n  more pods \n"
        refused = self.run_step(paths=paths)
        self.assertEqual(refused.returncode, 1)
        self.assertRegex(refused.stdout, rf"^::error file=manifests/quota.yaml,line=4,.*{EXCEEDED}")
        waived = self.run_step(paths=paths, options=f"--strict\n--ignore={EXCEEDED}\n")
        self.assertEqual(waived.returncode, 0, waived.stdout)

    def test_its_inputs_stay_text(self):
        for name in "$(touch made)", "a; touch made", "`touch made`", "'\"", "*", "--help":
            with self.subTest(name):
                self.write(name, pod("slip", "1GB"))
                result = self.run_step(paths=name, options=f"--exclude=other {name}")
                self.assertEqual(result.returncode, 1, result.stderr)
                self.assertEqual(re.findall("::error file=(.*?),", result.stdout), [name])
                self.assertFalse((self.folder / "made").exists())

    def test_it_fails_without_a_path(self):
        self.assertEqual(self.run_step(paths="\n").returncode, 2)

    def test_lint(self):
        """actionlint reads workflows, so one uses the action and another holds its steps."""
        inputs = {name: {"type": "string"} for name in self.action["inputs"]}
        use = {"uses": "./action", "with": dict.fromkeys(inputs, "text")}
        for name, steps in ("uses", [use]), ("holds", self.action["runs"]["steps"]):
            job = {"runs-on": "ubuntu-24.04", "steps": steps}
            workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"check": job}}
            self.write(f".github/workflows/{name}.yml", yaml.safe_dump(workflow))
        (self.folder / "action").mkdir()
        shutil.copy(ROOT / "action.yml", self.folder / "action")
        self.assertEqual(run("actionlint", cwd=self.folder), "")
