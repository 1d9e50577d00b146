from concurrent.futures import ThreadPoolExecutor

from gateway import HANGS_ONCE, GatewayTest, amounts, batch, eventually, unique


class Definitions(GatewayTest):
    def test_a_definition_reads_back_as_registered(self):
        request = {
            "jobDefinitionName": unique("Full"), "type": "container", "parameters": {"nf-token": "007"},
            "retryStrategy": {"attempts": 3, "evaluateOnExit": [{"onExitCode": "1*", "action": "RETRY"}]},
            "timeout": {"attemptDurationSeconds": 60}, "tags": {"a b": "c"}, "propagateTags": True,
            "schedulingPriority": 5, "platformCapabilities": ["EC2"],
            "containerProperties": {
                "image": "x", "command": ["a", ""], "user": "1000", "environment": [], "jobRoleArn": "arn:aws:iam::1:role/r",
                "resourceRequirements": amounts("0.25"), "ulimits": [{"name": "nofile", "softLimit": 1, "hardLimit": 2}],
                "volumes": [{"name": "v", "host": {"sourcePath": "/v"}}], "linuxParameters": {"sharedMemorySize": 64},
                "mountPoints": [{"sourceVolume": "v", "containerPath": "/v", "readOnly": False}]}}
        arn = batch.register_job_definition(**request)["jobDefinitionArn"]
        self.assertEqual(batch.describe_job_definitions(jobDefinitions=[arn])["jobDefinitions"], [{
            **request, "jobDefinitionArn": arn, "revision": 1, "status": "ACTIVE", "containerOrchestrationType": "ECS"}])

    def test_concurrent_registrations_get_distinct_revisions(self):
        with ThreadPoolExecutor(12) as pool:
            revisions = list(pool.map(lambda _: self.register(self.definition)["revision"], range(12)))
        self.assertEqual(sorted(revisions), list(range(2, 14)))
        pages = self.pages("describe_job_definitions", "jobDefinitions", jobDefinitionName=self.definition)
        self.assertEqual([each["revision"] for page in pages for each in page], list(range(13, 0, -1)))
        self.assertEqual(len(pages), 7)

    def test_two_hundred_registrations_of_one_name_all_succeed(self):
        with ThreadPoolExecutor(100) as pool:
            revisions = list(pool.map(lambda _: self.register(self.definition)["revision"], range(200)))
        self.assertEqual(sorted(revisions), list(range(2, 202)))

    def test_deregistering_strands_no_job(self):
        second = self.register(self.definition)["jobDefinitionArn"]
        job_id = self.submit()
        batch.deregister_job_definition(jobDefinition=second)
        self.assertEqual(self.reach(job_id, "SUCCEEDED")["jobDefinition"], second)
        self.assertEqual(self.describe(self.submit())["jobDefinition"], self.definition_arn)
        self.refused("not in ACTIVE status", self.submit, jobDefinition=second)
        inactive = batch.describe_job_definitions(jobDefinitionName=self.definition, status="INACTIVE")["jobDefinitions"]
        self.assertEqual([each["jobDefinitionArn"] for each in inactive], [second])
        self.assertEqual(self.register(self.definition)["revision"], 3)

    def test_mistakes(self):
        batch.deregister_job_definition(jobDefinition="absent:1")
        self.refused("name:revision", batch.deregister_job_definition, jobDefinition=self.definition)
        self.refused("type: multinode and nodeProperties go together", self.register, "m", type="multinode")
        self.refused("image is required", self.register, "m", containerProperties={"vcpus": 1})
        self.refused("ACTIVE or INACTIVE", batch.describe_job_definitions, status="GONE")


class Capacity(GatewayTest):
    def test_a_queue_and_its_environment_from_creation_to_deletion(self):
        batch.update_job_queue(jobQueue=self.queue_arn, priority=9)
        batch.update_compute_environment(computeEnvironment=self.environment, computeResources={"maxvCpus": 8})
        (queue,) = batch.describe_job_queues(jobQueues=[self.queue, "absent"])["jobQueues"]
        self.assertEqual((queue["priority"], queue["state"], queue["status"]), (9, "ENABLED", "VALID"))
        environment_arn = queue["computeEnvironmentOrder"][0]["computeEnvironment"]
        (environment,) = batch.describe_compute_environments(computeEnvironments=[environment_arn])["computeEnvironments"]
        self.assertEqual(environment["computeResources"], {"type": "EC2", "maxvCpus": 8, "subnets": ["subnet-1"]})

        job_id = self.submit(HANGS_ONCE)
        self.reach(job_id, "RUNNING")
        self.refused("DISABLED", batch.delete_job_queue, jobQueue=self.queue)
        batch.update_compute_environment(computeEnvironment=environment_arn, state="DISABLED")
        self.refused("found existing JobQueue relationship", batch.delete_compute_environment, computeEnvironment=self.environment)
        batch.update_job_queue(jobQueue=self.queue, state="DISABLED")
        batch.delete_job_queue(jobQueue=self.queue)
        self.assertEqual(self.reach(job_id, "FAILED")["statusReason"], "JobQueue deleted")
        batch.delete_compute_environment(computeEnvironment=self.environment)
        eventually(lambda: not batch.describe_job_queues(jobQueues=[self.queue])["jobQueues"])
        eventually(lambda: not batch.describe_compute_environments(computeEnvironments=[self.environment])["computeEnvironments"])

    def test_paging(self):
        names = sorted(unique("Paged") for _ in range(3))
        for name in names:
            batch.create_compute_environment(computeEnvironmentName=name, type="UNMANAGED")
            batch.create_job_queue(jobQueueName=name, priority=1, computeEnvironmentOrder=[])
        for operation, noun in [("describe_job_queues", "jobQueue"), ("describe_compute_environments", "computeEnvironment")]:
            pages = self.pages(operation, noun + "s", **{noun + "s": names})
            self.assertEqual([[each[noun + "Name"] for each in page] for page in pages], [names[:2], names[2:]])

    def test_mistakes(self):
        self.refused("already exists", batch.create_job_queue, jobQueueName=self.queue, priority=1, computeEnvironmentOrder=[])
        self.refused("already exists", batch.create_compute_environment, computeEnvironmentName=self.environment, type="MANAGED")
        self.refused("compute-environment/absent does not exist", batch.create_job_queue, jobQueueName="q", priority=1,
                     computeEnvironmentOrder=[{"order": 1, "computeEnvironment": "absent"}])
        self.refused("does not exist", batch.update_job_queue, jobQueue="absent", priority=1)
        self.refused("does not exist", batch.update_compute_environment, computeEnvironment="absent", state="DISABLED")
        self.refused("ENABLED or DISABLED", batch.update_job_queue, jobQueue=self.queue, state="PAUSED")


class Tags(GatewayTest):
    def test_every_kind_takes_tags(self):
        job = self.describe(self.submit())
        environment_arn = self.queue_arn.replace("job-queue/" + self.queue, "compute-environment/" + self.environment)
        for arn in [job["jobArn"], self.definition_arn, self.queue_arn, environment_arn]:
            before = batch.list_tags_for_resource(resourceArn=arn)["tags"]
            batch.tag_resource(resourceArn=arn, tags={"a b+c/é&=": "1", "gone": "2", "kept": ""})
            batch.untag_resource(resourceArn=arn, tagKeys=["gone", "a b+c/é&="])
            self.assertEqual(batch.list_tags_for_resource(resourceArn=arn)["tags"], {**before, "kept": ""})
        self.assertEqual(self.describe(job["jobId"])["tags"], {"kept": ""})
        self.refused("aws:", batch.tag_resource, resourceArn=self.queue_arn, tags={"aws:x": "y"})
        self.refused("50 tags", batch.tag_resource, resourceArn=self.queue_arn, tags={str(i): "" for i in range(50)})
        self.refused("does not exist", batch.list_tags_for_resource, resourceArn=self.queue_arn + "x")
        self.refused("resourceArn", batch.list_tags_for_resource, resourceArn="junk")
