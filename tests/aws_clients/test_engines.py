"""The calls that workflow engines make, in their order, and the fields that they read. The engines do not run here."""

from gateway import EVEN_ONES_FAIL, HANGS_ONCE, GatewayTest, amounts, batch, eventually, kubectl, unique

ROLE = "arn:aws:iam::123456789012:role/tasks"


class Engines(GatewayTest):
    def platform(self):
        (queue,) = batch.describe_job_queues(jobQueues=[self.queue])["jobQueues"]
        self.assertEqual((queue["state"], queue["status"]), ("ENABLED", "VALID"))
        first = queue["computeEnvironmentOrder"][0]["computeEnvironment"]
        return batch.describe_compute_environments(computeEnvironments=[first])["computeEnvironments"][0]["computeResources"]["type"]

    def map_resources(self):
        kubectl("patch", "bjq", kubectl("get", "bjq", "-o", f'jsonpath={{.items[?(@.spec.jobQueueName=="{self.queue}")].metadata.name}}'),
                "--type=merge", "-p", f'{{"spec": {{"awsResources": [{{"id": "{ROLE}", "serviceAccountName": "default"}},'
                                      '{"id": "fsap-1", "persistentVolumeClaim": "shared"}]}}')

    def test_airflow(self):
        job_id = self.submit(arrayProperties={}, parameters={}, tags={}, retryStrategy={}, containerOverrides={"command": ["true"]})
        job = self.reach(job_id, "SUCCEEDED")
        self.assertNotIn("arrayProperties", job)
        self.assertEqual(job["container"]["command"], ["true"])
        killed = self.submit(HANGS_ONCE)
        self.reach(killed, "RUNNING")
        batch.terminate_job(jobId=killed, reason="Task killed by the user")
        self.assertEqual(self.reach(killed, "FAILED")["statusReason"], "Task killed by the user")

    def test_nextflow(self):
        name = unique("nf-quay-io-tool")
        self.assertEqual(batch.describe_job_definitions(jobDefinitionName=name)["jobDefinitions"], [])
        self.register(name, parameters={"nf-token": "43869867"}, containerProperties={
            "image": "stand-in", "command": ["true"], "resourceRequirements": amounts(),
            "volumes": [{"name": "aws-cli", "host": {"sourcePath": "/opt/aws"}}],
            "mountPoints": [{"sourceVolume": "aws-cli", "containerPath": "/opt/aws", "readOnly": True}]})
        (found,) = batch.describe_job_definitions(jobDefinitionName=name)["jobDefinitions"]
        self.assertEqual((found["status"], found["parameters"]["nf-token"]), ("ACTIVE", "43869867"))
        job_id = self.submit(HANGS_ONCE, size=2, jobDefinition=f"{name}:{found['revision']}", timeout={"attemptDurationSeconds": 600},
                             retryStrategy={"attempts": 5, "evaluateOnExit": [{"action": "RETRY", "onStatusReason": "Host EC2*"},
                                                                              {"action": "EXIT", "onReason": "*"}]})
        self.reach(job_id + ":0", "RUNNING")
        kubectl("delete", "pods", "-l", f"batchjob.dev/job-name={job_id},batch.kubernetes.io/job-completion-index=0")
        self.assertEqual(self.reach(job_id + ":0", "SUCCEEDED")["container"]["exitCode"], 0)
        batch.terminate_job(jobId=job_id, reason="Job killed by NF")
        self.reach(job_id + ":1", "FAILED")

    def test_metaflow(self):
        self.map_resources()
        self.assertEqual(self.platform(), "EC2")
        name = unique("metaflow")
        self.assertEqual(batch.describe_job_definitions(jobDefinitionName=name, status="ACTIVE")["jobDefinitions"], [])
        arn = self.register(name, parameters={}, propagateTags=True, containerProperties={
            "image": "stand-in", "jobRoleArn": ROLE, "command": ["echo", "hello"], "resourceRequirements": amounts(),
            "linuxParameters": {}})["jobDefinitionArn"]
        command = ["bash", "-c", "echo $((AWS_BATCH_JOB_ATTEMPT-1))"]
        job_id = self.submit(jobName="ann-Flow-12-start-1-0", jobDefinition=arn, tags={"metaflow.flow_name": "Flow"},
                             retryStrategy={"attempts": 1}, containerOverrides={
                                 "command": command, "resourceRequirements": amounts(HANGS_ONCE),
                                 "environment": [{"name": "METAFLOW_USER", "value": "ann"}]})
        self.assertEqual(self.reach(job_id, "RUNNING")["container"]["command"], command)
        running = [job for page in self.pages("list_jobs", "jobSummaryList", jobQueue=self.queue, jobStatus="RUNNING") for job in page]
        self.assertEqual([job["jobName"] for job in running], ["ann-Flow-12-start-1-0"])
        batch.terminate_job(jobId=job_id, reason="Metaflow initiated job termination.")
        self.reach(job_id, "FAILED")

    def test_snakemake(self):
        self.map_resources()
        self.assertEqual(self.platform(), "EC2")
        made = self.register(unique("snakejob-def"), platformCapabilities=["EC2"], tags={"rule": "all"},
                             timeout={"attemptDurationSeconds": 300}, containerProperties={
                                 "image": "stand-in", "command": ["snakemake"], "environment": [], "jobRoleArn": ROLE,
                                 "privileged": True, "resourceRequirements": amounts(EVEN_ONES_FAIL)})
        job_id = self.submit(jobDefinition=f"{made['jobDefinitionName']}:{made['revision']}", containerOverrides={})
        job = self.reach(job_id, "FAILED")
        self.assertEqual((job["container"]["exitCode"], job["tags"]), (7, {}))
        batch.terminate_job(jobId=job_id, reason="terminated by snakemake")
        batch.deregister_job_definition(jobDefinition=made["jobDefinitionArn"])
        self.assertEqual(self.describe(job_id), job)

    def test_miniwdl(self):
        (queue,) = batch.describe_job_queues(jobQueues=[self.queue])["jobQueues"]
        self.assertEqual(queue["tags"], {"WorkflowEngineRoleArn": "role"})
        arn = self.register(unique("miniwdl"), containerProperties={
            "image": "stand-in", "command": ["true"], "resourceRequirements": amounts(),
            "mountPoints": [{"containerPath": "/mnt/efs", "sourceVolume": "efs"}],
            "volumes": [{"name": "efs", "efsVolumeConfiguration": {
                "fileSystemId": "fs-1", "transitEncryption": "ENABLED", "authorizationConfig": {"accessPointId": "fsap-1"}}}],
        })["jobDefinitionArn"]
        job_id = self.submit(jobDefinition=arn, timeout={"attemptDurationSeconds": 864000})
        batch.deregister_job_definition(jobDefinition=arn)
        self.assertIn("fsap-1", self.reach_reason(job_id, "awsResources"))
        self.map_resources()
        self.assertEqual(self.reach(job_id, "SUCCEEDED")["container"]["exitCode"], 0)

    def reach_reason(self, job_id, words):
        return eventually(lambda: words in (reason := self.describe(job_id).get("statusReason", "")) and reason)
