"""OpenTofu with Terraform's AWS provider, configured by the block in the manual."""

import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

from gateway import ENDPOINT, kubectl

HERE = pathlib.Path(__file__).parent
PROGRAMS = pathlib.Path(os.environ["PROGRAMS"])


class Terraform(unittest.TestCase):
    def tofu(self, *arguments):
        """A plan that is not empty ends with 2."""
        result = subprocess.run([PROGRAMS / "tofu", *arguments, "-no-color"], cwd=self.folder, text=True, capture_output=True,
                                env={**os.environ, "CHECKPOINT_DISABLE": "1", "TF_INPUT": "0", "TF_CLI_CONFIG_FILE": os.devnull})
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_every_batch_resource_converges(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(HERE / "terraform/main.tf", self.folder)
        (provider,) = re.findall(r"```hcl\n(.*?)```", (HERE / "../../docs/gateway.md").read_text(), re.S)
        (self.folder / "provider.tf").write_text(re.sub(r"https://[^\"]+", ENDPOINT, provider) + """
            terraform {
              required_providers {
                aws = { source = "registry.terraform.io/hashicorp/aws" }
              }
            }""")
        self.tofu("init", f"-plugin-dir={PROGRAMS.parent / 'plugins'}")
        (schema,) = json.loads(self.tofu("providers", "schema", "-json", "-var=changed=false"))["provider_schemas"].values()
        self.assertEqual({name for name in schema["resource_schemas"] if name.startswith("aws_batch_")},
                         set(re.findall(r'resource "(\w+)"', (self.folder / "main.tf").read_text())))

        for changed in ["-var=changed=false", "-var=changed=true"]:
            self.tofu("apply", "-auto-approve", changed)
            self.tofu("plan", "-detailed-exitcode", changed)
        self.tofu("destroy", "-auto-approve", "-var=changed=true")
        self.assertEqual(kubectl("get", "bjq,bce,bsp", "-o", "name"), "")
        self.assertEqual(set(kubectl("get", "bjd", "-o", "jsonpath={..spec.state}").split()), {"INACTIVE"})
