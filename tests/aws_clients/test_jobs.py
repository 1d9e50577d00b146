import json
import time

from gateway import (EVEN_ONES_FAIL, FAILS_ONCE, HANGS_ONCE, GatewayTest, amounts, batch, call, eventually, kubectl, unique)


class Jobs(GatewayTest):
    def listed(self, **request):
        return [job["jobId"] for page in self.pages("list_jobs", "jobSummaryList", **request) for job in page]

    def test_a_job_describes_at_once_and_with_each_attempt(self):
        before = int(time.time() * 1000)
        job_id = self.submit(parameters={"word": "two words"}, retryStrategy={"attempts": 2}, tags={"team": "a"},
                             containerOverrides={"resourceRequirements": amounts(FAILS_ONCE),
                                                 "environment": [{"name": "B", "value": "$2"}]})
        self.assertGreaterEqual(self.describe(job_id)["createdAt"], before)
        job = self.reach(job_id, "SUCCEEDED")
        self.assertEqual(job["jobArn"], "arn:aws:batch:eu-west-1:000000000000:job/" + job_id)
        self.assertEqual((job["jobName"], job["jobQueue"], job["jobDefinition"], job["tags"]),
                         ("My_Job", self.queue_arn, self.definition_arn, {"team": "a"}))
        self.assertEqual(job["container"]["command"], ["echo", "two words"])
        self.assertEqual(job["container"]["environment"], [{"name": "A", "value": "1"}, {"name": "B", "value": "$2"}])
        self.assertEqual([attempt["container"]["exitCode"] for attempt in job["attempts"]], [7, 0])
        self.assertEqual((job["container"]["exitCode"], job["statusReason"]), (0, "Essential container in task exited"))
        self.assertTrue(job["createdAt"] <= job["startedAt"] <= job["stoppedAt"])
        spec = json.loads(kubectl("get", "batchjob", job_id, "-o", "json"))["spec"]
        self.assertEqual((spec["ttlSecondsAfterFinished"], spec["deleteAfterTTL"]), (7 * 24 * 3600, True))

    def test_children_keep_their_times_and_cause_when_their_pods_are_gone(self):
        first = self.submit(EVEN_ONES_FAIL, size=5)
        second = self.submit(size=5, dependsOn=[{"jobId": first, "type": "N_TO_N"}])
        parent = self.reach(second, "FAILED")
        self.assertEqual(parent["statusReason"], "Array Child Job failed")
        self.assertEqual(parent["arrayProperties"], {"size": 5, "statusSummaryLastUpdatedAt": parent["stoppedAt"], "statusSummary": {
            "SUBMITTED": 0, "PENDING": 0, "RUNNABLE": 0, "STARTING": 0, "RUNNING": 0, "SUCCEEDED": 2, "FAILED": 3}})
        child = self.describe(second + ":2")
        self.assertEqual((child["statusReason"], child["attempts"], child["dependsOn"], child["arrayProperties"]),
                         ("Dependent Job failed", [], [{"jobId": first + ":2"}], {"index": 2}))
        self.assertNotIn("startedAt", child)
        self.assertEqual(self.listed(arrayJobId=first, jobStatus="FAILED"), [f"{first}:{i}" for i in (0, 2, 4)])

        with_its_pod = self.describe(first + ":4")
        kubectl("delete", "pods", "-l", "batchjob.dev/job-name=" + first)
        self.reach(self.submit(HANGS_ONCE), "RUNNING")  # so the gateway's watch of pods has passed the deletions
        child = self.describe(first + ":4")
        self.assertEqual(child, with_its_pod)
        self.assertLessEqual(child["startedAt"], child["stoppedAt"])
        self.assertEqual((child["status"], child["container"]["exitCode"], len(child["attempts"])), ("FAILED", 7, 1))
        self.assertEqual(self.describe(first + ":1")["container"]["exitCode"], 0)

    def test_a_parent_stays_pending_and_its_children_stop_one_by_one(self):
        job_id = self.submit(HANGS_ONCE, size=3, dependsOn=[{"type": "SEQUENTIAL"}])
        self.reach(job_id + ":0", "RUNNING")
        self.assertEqual([job["status"] for job in batch.describe_jobs(jobs=[job_id, job_id + ":1"])["jobs"]], ["PENDING"] * 2)
        self.assertEqual(self.listed(arrayJobId=job_id), [job_id + ":0"])
        self.assertEqual((self.listed(jobQueue=self.queue), self.listed(jobQueue=self.queue, jobStatus="PENDING")), ([], [job_id]))
        batch.cancel_job(jobId=job_id + ":2", reason="Cannot be needed")
        self.assertEqual(self.reach(job_id + ":2", "FAILED")["statusReason"], "Cannot be needed")
        batch.cancel_job(jobId=job_id, reason="too late")
        self.reach(job_id + ":1", "FAILED")
        self.assertEqual(self.describe(job_id + ":0")["status"], "RUNNING")
        batch.terminate_job(jobId=job_id, reason="enough")
        self.reach(job_id, "FAILED")
        child = self.describe(job_id + ":0")
        self.assertEqual((child["statusReason"], child["container"]["exitCode"]), ("enough", 143))

    def test_a_lost_pod_is_told_in_the_words_for_a_lost_host(self):
        job_id = self.submit(HANGS_ONCE)
        self.reach(job_id, "RUNNING")
        self.assertEqual(self.listed(jobQueue=self.queue_arn), [job_id])
        kubectl("delete", "pods", "-l", "batchjob.dev/job-name=" + job_id)
        self.assertRegex(self.reach(job_id, "FAILED")["statusReason"], r"^Host EC2 \(instance .+\) terminated\.$")

    def test_an_eks_job_has_eks_attempts(self):
        name = unique("eks")
        batch.register_job_definition(jobDefinitionName=name, type="container", eksProperties={"podProperties": {
            "containers": [{"image": "stand-in", "resources": {"requests": {"cpu": "1"}}}]}})
        job = self.reach(self.submit(jobDefinition=name, containerOverrides={}, eksPropertiesOverride={
            "podProperties": {"containers": [{"args": ["x"]}]}}), "SUCCEEDED")
        pod = job["eksProperties"]["podProperties"]
        self.assertEqual((pod["containers"][0]["args"], pod["containers"][0]["exitCode"]), (["x"], 0))
        self.assertEqual(job["eksAttempts"][0]["podName"], pod["podName"])

    def test_filters_put_the_newest_first_whatever_the_status(self):
        ids = [self.submit(jobName=name) for name in ["Alpha-1", "alpha-2", "beta", "ALPHA-3"]]

        def filtered(name, value):
            return self.listed(jobQueue=self.queue, filters=[{"name": name, "values": [str(value)]}])

        self.assertEqual(filtered("JOB_NAME", "alpha*"), [ids[3], ids[1], ids[0]])
        self.assertEqual(filtered("JOB_NAME", "BETA"), [ids[2]])
        self.assertEqual(filtered("JOB_DEFINITION", self.definition_arn), ids[::-1])
        self.assertEqual(filtered("JOB_DEFINITION", self.definition + ":2"), [])
        self.assertEqual(filtered("AFTER_CREATED_AT", self.describe(ids[2])["createdAt"]), [ids[3]])
        self.assertEqual(filtered("BEFORE_CREATED_AT", self.describe(ids[1])["createdAt"]), [ids[0]])
        eventually(lambda: self.listed(jobQueue=self.queue, jobStatus="SUCCEEDED") == ids)

    def test_what_is_unknown_is_refused_at_submit(self):
        other = self.submit(size=3)
        self.refused("does not exist or is not in ACTIVE status", self.submit, jobDefinition="absent", jobQueue="absent")
        self.refused("job-queue/absent does not exist", self.submit, jobQueue="absent")
        self.refused("absent does not exist", self.submit, dependsOn=[{"jobId": "absent"}])
        self.refused("No parameter found for reference other", self.submit, containerOverrides={"command": ["Ref::other"]})
        self.refused("more than 128 KiB", self.submit, parameters={"p": "x" * 100_000}, containerOverrides={"command": ["Ref::p"] * 4000})
        self.refused("aws:", self.submit, tags={"aws:x": "y"})
        self.refused("equal sizes", self.submit, size=2, dependsOn=[{"jobId": other, "type": "N_TO_N"}])
        self.refused("has no child 3", self.submit, dependsOn=[{"jobId": other + ":3"}])
        self.refused("should match valid pattern", self.submit, jobName="no spaces")
        self.refused("must be from 1 to 10", self.submit, retryStrategy={"attempts": 11})
        self.refused("applies only to nodeProperties", self.submit, nodeOverrides={"numNodes": 2})
        batch.update_job_queue(jobQueue=self.queue, state="DISABLED")
        self.refused("not in ENABLED state", self.submit)
        self.assertEqual(self.listed(jobQueue=self.queue, filters=[{"name": "JOB_NAME", "values": ["*"]}]), [other])

    def test_what_is_unknown_is_left_out_elsewhere(self):
        job_id = self.submit()
        odd = ["absent", "..", "../pods", job_id + "/status", job_id + "?x", job_id + ":0", job_id + ":x", "a,b", ""]
        self.assertEqual(batch.describe_jobs(jobs=odd)["jobs"], [])
        self.assertEqual(self.listed(jobQueue="absent") + self.listed(arrayJobId="a=b"), [])
        batch.terminate_job(jobId="../absent", reason="none")
        self.refused("Maximum number of jobs", batch.describe_jobs, jobs=["a"] * 101)
        self.refused("queue name is required", batch.list_jobs)
        self.refused("next token", batch.list_jobs, jobQueue=self.queue, nextToken="junk")
        self.refused("reason is required", batch.cancel_job, jobId=job_id, reason="")
        self.refused("not supported", call, "describe_service_job", jobId="a")

    def test_a_job_made_with_kubectl_describes_too(self):
        kubectl_job = json.dumps({"apiVersion": "batchjob.dev/v1alpha1", "kind": "BatchJob", "metadata": {"name": "by-hand"},
                                  "spec": {"jobDefinition": self.definition, "retryStrategy": {"attempts": "2"}}})
        kubectl("create", "-f", "-", stdin=kubectl_job)
        job = self.reach("by-hand", "SUCCEEDED")
        self.assertEqual((job["jobDefinition"], job["retryStrategy"]), (self.definition_arn, {"attempts": 2}))
