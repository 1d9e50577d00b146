"""A boto3 client for the gateway that tests/e2e/gateway_test.cc started. It checks each reply against botocore's model."""

import json
import os
import subprocess
import time
import unittest
import urllib.error
import urllib.request
import uuid

import boto3
import botocore.auth
import botocore.awsrequest
import botocore.config
import botocore.exceptions

ENDPOINT = os.environ["AWS_ENDPOINT_URL"]
assert ENDPOINT.startswith("http://127.0.0.1:")

# The stand-in nodes choose a child's fate by its vCPUs.
SUCCEEDS, EVEN_ONES_FAIL, FAILS_ONCE, HANGS_ONCE = "1", "2", "3", "4"
TYPES = {"string": str, "integer": int, "long": int, "boolean": bool, "float": (int, float), "double": (int, float),
         "list": list, "map": dict,
         "structure": dict}
# AWS leaves these out too, though its model requires them.
OFTEN_ABSENT = {("JobDetail", "startedAt"), ("NodeProperties", "numNodes")}
# Debian's copy of the model lacks the later calls and fields. `make test-clients` has today's.
MODEL_IS_CURRENT = "CancelJobs" in boto3.client("batch", endpoint_url=ENDPOINT).meta.service_model.operation_names


def check(value, shape, path):
    assert isinstance(value, TYPES[shape.type_name]), f"{path} is {value!r}, not a {shape.type_name}"
    if shape.type_name == "structure":
        for name in shape.required_members:
            assert name in value or (shape.name, name) in OFTEN_ABSENT, f"{path} lacks {name}"
        for name, inner in value.items():
            if MODEL_IS_CURRENT or name in shape.members:
                assert name in shape.members, f"{path}.{name} is not in the model"
                check(inner, shape.members[name], f"{path}.{name}")
    elif shape.type_name == "list":
        for inner in value:
            check(inner, shape.member, path + "[]")
    elif shape.type_name == "map":
        for inner in value.values():
            check(inner, shape.value, path + "{}")
    elif shape.type_name == "string" and shape.enum and MODEL_IS_CURRENT:
        assert value in shape.enum, f"{path} is {value}"


def check_reply(http_response, model, **_):
    body = json.loads(http_response.content)
    if http_response.status_code == 200:
        check(body, model.output_shape, model.name)
    else:
        assert body["message"] and body["__type"] == http_response.headers["x-amzn-errortype"]


def connect(service="batch", **credentials):
    client = boto3.client(service, endpoint_url=ENDPOINT, **credentials,
                          config=botocore.config.Config(retries={"total_max_attempts": 1}, max_pool_connections=20))
    client.meta.events.register("after-call", check_reply)
    return client


def call(operation, /, **request):
    """A call by today's model, which boto3 makes if it knows that."""
    if MODEL_IS_CURRENT:
        reply = getattr(batch, operation)(**request)
        del reply["ResponseMetadata"]
        return reply
    signed = botocore.awsrequest.AWSRequest("POST", f"{ENDPOINT}/v1/{operation.replace('_', '')}", data=json.dumps(request).encode())
    botocore.auth.SigV4Auth(boto3.Session().get_credentials(), "batch", "eu-west-1").add_auth(signed)
    try:
        return json.load(urllib.request.urlopen(urllib.request.Request(signed.url, signed.data, dict(signed.headers))))
    except urllib.error.HTTPError as error:
        body = json.load(error)
        raise botocore.exceptions.ClientError({"Error": {"Code": body["__type"], "Message": body["message"]},
                                               "ResponseMetadata": {"HTTPStatusCode": error.code}}, operation) from None


def eventually(look):
    deadline = time.monotonic() + 90
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def ready():
    try:
        return urllib.request.urlopen(ENDPOINT + "/readyz").status == 200
    except OSError:
        return False


def kubectl(*arguments, stdin=None):
    return subprocess.run(["kubectl", "--namespace", os.environ["NAMESPACE"], *arguments], check=True, text=True,
                          input=stdin, stdout=subprocess.PIPE).stdout


def amounts(vcpus=SUCCEEDS):
    return [{"type": "VCPU", "value": vcpus}, {"type": "MEMORY", "value": "64"}]


def unique(stem):
    return f"{stem}_{uuid.uuid4().hex[:8]}"


eventually(ready)
batch = connect()


class GatewayTest(unittest.TestCase):
    """Each test has a compute environment, a queue and a definition of its own."""

    maxDiff = None

    def setUp(self):
        self.environment, self.queue, self.definition = unique("Env"), unique("Queue"), unique("Def")
        batch.create_compute_environment(computeEnvironmentName=self.environment, type="MANAGED",
                                         computeResources={"type": "EC2", "maxvCpus": 256, "subnets": ["subnet-1"]})
        self.queue_arn = batch.create_job_queue(
            jobQueueName=self.queue, priority=1, tags={"WorkflowEngineRoleArn": "role"},
            computeEnvironmentOrder=[{"order": 1, "computeEnvironment": self.environment}])["jobQueueArn"]
        self.definition_arn = self.register(self.definition)["jobDefinitionArn"]

    def register(self, name, **more):
        container = {"image": "stand-in", "command": ["echo", "Ref::word"], "resourceRequirements": amounts(),
                     "environment": [{"name": "A", "value": "1"}]}
        return batch.register_job_definition(**{"jobDefinitionName": name, "type": "container",
                                                "parameters": {"word": "hello"}, "containerProperties": container, **more})

    def submit(self, fate=SUCCEEDS, size=None, **more):
        request = {"jobName": "My_Job", "jobQueue": self.queue, "jobDefinition": self.definition,
                   "containerOverrides": {"resourceRequirements": amounts(fate)}}
        return batch.submit_job(**{**request, **({"arrayProperties": {"size": size}} if size else {}), **more})["jobId"]

    def describe(self, job_id):
        (job,) = call("describe_jobs", jobs=[job_id])["jobs"]
        return job

    def reach(self, job_id, status):
        return eventually(lambda: (job := self.describe(job_id))["status"] == status and job)

    def refused(self, words, function, *arguments, code="ClientException", http_status=400, **request):
        with self.assertRaises(botocore.exceptions.ClientError) as caught:
            function(*arguments, **request)
        reply = caught.exception.response
        self.assertEqual((reply["Error"]["Code"], reply["ResponseMetadata"]["HTTPStatusCode"]), (code, http_status))
        self.assertIn(words, reply["Error"]["Message"])

    def pages(self, operation, field, **request):
        return [page[field] for page in batch.get_paginator(operation).paginate(PaginationConfig={"PageSize": 2}, **request)]
