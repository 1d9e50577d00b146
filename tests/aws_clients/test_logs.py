"""CloudWatch Logs, from real containers."""

import os
import subprocess

from gateway import ENDPOINT, GatewayTest, batch, call, connect, eventually, kubectl, unique

logs = connect("logs")
GROUP = "/aws/batch/job"


def messages(reply):
    return [event["message"] for event in reply["events"]]


class Logs(GatewayTest):
    def setUp(self):
        # An environment would have each image pulled, and this node has no registry.
        self.queue, self.definition = unique("Queue"), unique("Def")
        batch.create_job_queue(jobQueueName=self.queue, priority=1, computeEnvironmentOrder=[])
        self.register(self.definition, containerProperties={"image": "busybox:stable"})

    def run_script(self, script, **more):
        return self.submit(containerOverrides={"command": ["sh", "-c", script]}, **more)

    def get(self, stream, **more):
        return logs.get_log_events(logGroupName=GROUP, logStreamName=stream, **more)

    def search(self, **more):
        return [event for page in logs.get_paginator("filter_log_events").paginate(logGroupName=GROUP, **more) for event in page["events"]]

    def test_each_attempt_has_a_stream_that_pages_both_ways(self):
        # containerd drops what is still in the pipe when a container exits, hence the pause.
        job = self.reach(self.run_script('seq 25000; sleep 2; echo; printf "attempt $AWS_BATCH_JOB_ATTEMPT"; [ $AWS_BATCH_JOB_ATTEMPT = 2 ]',
                                         retryStrategy={"attempts": 2}), "SUCCEEDED")
        first, second = [attempt["container"]["logStreamName"] for attempt in job["attempts"]]
        self.assertEqual(job["container"]["logStreamName"], second)
        eventually(lambda: messages(self.get(second, limit=1)) == ["attempt 2"])

        lines, token = [], {"startFromHead": True}
        while (page := self.get(first, **token))["nextForwardToken"] != token.get("nextToken"):
            lines += messages(page)
            token = {"nextToken": page["nextForwardToken"]}
        self.assertEqual(lines, [*map(str, range(1, 25001)), "attempt 1"])
        newest = self.get(first, limit=2)
        self.assertEqual(messages(self.get(first, limit=2, nextToken=newest["nextBackwardToken"])), ["24998", "24999"])
        self.assertEqual(messages(self.get(first, startTime=newest["events"][-1]["timestamp"] + 1)), [])

        found = self.search(logStreamNamePrefix=self.definition, filterPattern="?attempt ?24999", limit=1)
        self.assertEqual([(event["logStreamName"], event["message"]) for event in found],
                         [(first, "24999"), (first, "attempt 1"), (second, "24999"), (second, "attempt 2")])
        streams = logs.describe_log_streams(logGroupName=GROUP, logStreamNamePrefix=self.definition, descending=True)["logStreams"]
        self.assertEqual([stream["logStreamName"] for stream in streams], [second, first])

        self.refused("nextToken is invalid", self.get, first, nextToken="junk", code="InvalidParameterException")
        self.refused("log group does not exist", logs.filter_log_events, logGroupName="other", code="ResourceNotFoundException")
        kubectl("delete", "pod", first.split("/")[-1])
        self.refused("lasts as long as its pod", self.get, first, code="ResourceNotFoundException")

    def test_a_pod_that_is_not_ours_has_no_stream(self):
        kubectl("run", "other-0-0", "--image=busybox:stable", "--restart=Never", "--labels=batchjob.dev/job-name=other", "--", "echo", "secret")
        kubectl("wait", "pod/other-0-0", "--for=jsonpath={.status.phase}=Succeeded", "--timeout=90s")
        self.refused("does not exist", self.get, "inline/default/other-0-0", code="ResourceNotFoundException")
        self.assertEqual(self.search(filterPattern="secret"), [])

    def test_tail_shows_the_lines_of_running_jobs_once_each(self):
        job_id = self.run_script('for i in $(seq 120); do echo "$AWS_BATCH_JOB_ARRAY_INDEX-$i"; sleep 0.1; done; sleep 600', size=3)
        with subprocess.Popen([os.environ["PROGRAMS"] + "/aws", "--endpoint-url", ENDPOINT, "logs", "tail", GROUP, "--follow", "--format=short",
                               "--log-stream-name-prefix", self.definition],
                              stdout=subprocess.PIPE, text=True, env={**os.environ, "PYTHONUNBUFFERED": "1"}) as tail:
            try:
                lines = []
                while sum(line.endswith("-120") for line in lines) < 3:
                    lines.append(tail.stdout.readline().split()[-1])
            finally:
                tail.terminate()
        self.assertEqual(sorted(lines), sorted(f"{child}-{line}" for child in range(3) for line in range(1, 121)))
        self.assertEqual(self.describe(job_id + ":0")["status"], "RUNNING")
        call("terminate_job", jobId=job_id, reason="done")
