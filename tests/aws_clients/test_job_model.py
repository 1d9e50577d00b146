from gateway import FAILS_ONCE, HANGS_ONCE, SUCCEEDS, GatewayTest, amounts, batch, call, eventually, kubectl, unique


def container(fate=SUCCEEDS, **more):
    return {"image": "stand-in", "resourceRequirements": amounts(fate), **more}


class Nodes(GatewayTest):
    def submit_nodes(self, main_fate, **more):
        """As Metaflow's @parallel does."""
        name = unique("Nodes")
        call("register_job_definition", jobDefinitionName=name, type="multinode", nodeProperties={
            "numNodes": 3, "mainNode": 0, "nodeRangeProperties": [{"targetNodes": "0:0", "container": container(main_fate)},
                                                                  {"targetNodes": "1:2", "container": container(HANGS_ONCE)}]})
        return call("submit_job", jobName="nodes", jobQueue=self.queue, jobDefinition=name, **more, nodeOverrides={
            "nodePropertyOverrides": [{"targetNodes": "1:2", "containerOverrides": {"command": ["work"]}}]})["jobId"]

    def test_a_job_and_its_nodes(self):
        job_id = self.submit_nodes(HANGS_ONCE)
        node = self.reach(job_id + "#2", "RUNNING")
        self.assertEqual(node["nodeDetails"], {"nodeIndex": 2, "isMainNode": False})
        self.assertEqual(node["container"]["command"], ["work"])
        self.assertNotIn("numNodes", node["nodeProperties"])
        self.assertIn("-n2-", node["container"]["logStreamName"])
        job = self.describe(job_id)
        self.assertNotIn("container", job)
        self.assertEqual(job["nodeProperties"]["nodeRangeProperties"][1]["container"]["command"], ["work"])
        self.reach(job_id + "#1", "RUNNING")
        listed = batch.list_jobs(multiNodeJobId=job_id)["jobSummaryList"]
        self.assertEqual([each["nodeProperties"] for each in listed],
                         [{"isMainNode": index == 0, "numNodes": 3, "nodeIndex": index} for index in range(3)])
        self.assertEqual(batch.describe_jobs(jobs=[job_id + "#3"])["jobs"], [])
        self.refused("cannot be stopped alone", batch.terminate_job, jobId=job_id + "#1", reason="r")
        batch.terminate_job(jobId=job_id, reason="enough")
        self.assertEqual(self.reach(job_id + "#1", "FAILED")["statusReason"], "enough")

    def test_the_main_node_gives_the_attempts(self):
        job = self.reach(self.submit_nodes(FAILS_ONCE, retryStrategy={"attempts": 2}), "SUCCEEDED")
        self.assertEqual([attempt["container"]["exitCode"] for attempt in job["attempts"]], [7, 0])

    def test_mistakes(self):
        self.refused("an array cannot be a multi-node job", self.submit_nodes, SUCCEEDS, arrayProperties={"size": 2})
        self.refused("use nodeOverrides", self.submit_nodes, SUCCEEDS, containerOverrides={"command": ["a"]})


class Tasks(GatewayTest):
    def test_each_container_has_its_log_and_the_essential_one_the_exit_code(self):
        name = unique("Task")
        call("register_job_definition", jobDefinitionName=name, type="container", ecsProperties={"taskProperties": [
            {"containers": [container(name="main"), {"name": "beside", "image": "x", "essential": False}]}]})
        job_id = call("submit_job", jobName="task", jobQueue=self.queue, jobDefinition=name, ecsPropertiesOverride={
            "taskProperties": [{"containers": [{"name": "beside", "command": ["watch"]}]}]})["jobId"]
        job = self.reach(job_id, "SUCCEEDED")
        main, beside = job["ecsProperties"]["taskProperties"][0]["containers"]
        self.assertEqual((main["exitCode"], beside["command"], "exitCode" in beside), (0, ["watch"], False))
        self.assertEqual([each["logStreamName"].split("/")[:2] for each in job["attempts"][0]["taskProperties"][0]["containers"]],
                         [[name, "main"], [name, "beside"]])


class Consumables(GatewayTest):
    def test_from_creation_to_deletion(self):
        name = unique("Licence")
        arn = call("create_consumable_resource", consumableResourceName=name, totalQuantity=3)["consumableResourceArn"]
        takes = {"consumableResourceList": [{"consumableResource": arn, "quantity": 2}]}

        def submit(job_name):
            return call("submit_job", jobName=job_name, jobQueue=self.queue, jobDefinition=self.definition,
                        containerOverrides={"resourceRequirements": amounts(HANGS_ONCE)},
                        consumableResourcePropertiesOverride=takes)["jobId"]

        def update(**change):
            return call("update_consumable_resource", consumableResource=name, **change)["totalQuantity"]

        self.reach(submit("first"), "RUNNING")
        second = submit("second")
        eventually(lambda: "Waiting for 2 of consumable resource" in self.describe(second).get("statusReason", ""))
        eventually(lambda: call("describe_consumable_resource", consumableResource=arn)["availableQuantity"] == 1)
        (waiting,) = call("list_jobs_by_consumable_resource", consumableResource=name,
                          filters=[{"name": "JOB_STATUS", "values": ["RUNNABLE"]}])["jobs"]
        self.assertEqual((waiting["jobName"], waiting["quantity"], waiting["consumableResourceProperties"]), ("second", 2, takes))
        self.assertEqual([update(operation="ADD", quantity=1, clientToken="once") for _ in range(2)], [4, 4])
        self.reach(second, "RUNNING")
        self.refused("Cannot remove 5", update, operation="REMOVE", quantity=5)
        (listed,) = call("list_consumable_resources", filters=[
            {"name": "CONSUMABLE_RESOURCE_NAME", "values": [name[:-1].lower() + "*"]}])["consumableResources"]
        self.assertEqual((listed["consumableResourceArn"], listed["resourceType"]), (arn, "REPLENISHABLE"))
        call("delete_consumable_resource", consumableResource=arn)
        self.refused("does not exist", submit, "third")


class Policies(GatewayTest):
    def test_a_policy_turns_on_fair_share_and_the_snapshot_shows_it(self):
        arn = batch.create_scheduling_policy(name=unique("Fair"), fairsharePolicy={"shareDecaySeconds": 3600})["arn"]
        batch.update_compute_environment(computeEnvironment=self.environment, computeResources={"maxvCpus": 4})
        batch.update_job_queue(jobQueue=self.queue, schedulingPolicyArn=arn)
        running = self.submit(HANGS_ONCE, shareIdentifier="busy")
        self.reach(running, "RUNNING")
        older, newer = [self.submit(HANGS_ONCE, shareIdentifier=share) for share in ["busy", "idle"]]

        def snapshot():
            found = call("get_job_queue_snapshot", jobQueue=self.queue)
            is_current = found["queueUtilization"]["fairshareUtilization"]["activeShareCount"] == 1
            return is_current and len(found["frontOfQueue"]["jobs"]) == 2 and found

        found = eventually(snapshot)
        self.assertEqual([job["jobArn"].split("/")[1] for job in found["frontOfQueue"]["jobs"]], [newer, older])
        self.assertEqual(found["queueUtilization"]["totalCapacityUsage"], [{"capacityUnit": "VCPU", "quantity": 4}])
        batch.terminate_job(jobId=running, reason="next")
        self.reach(newer, "RUNNING")
        self.assertIn({"arn": arn}, batch.list_scheduling_policies()["schedulingPolicies"])
        self.refused("existing JobQueue", batch.delete_scheduling_policy, arn=arn)
        self.refused("does not exist", batch.update_job_queue, jobQueue=self.queue, schedulingPolicyArn=arn + "x")


class Others(GatewayTest):
    def test_many_jobs_are_stopped_in_one_call(self):
        running, waiting = self.submit(HANGS_ONCE), self.submit(size=2, jobQueue=self.queue, dependsOn=[{"jobId": self.submit(HANGS_ONCE)}])
        self.reach(running, "RUNNING")
        reply = call("cancel_jobs", jobs=[running, waiting, "unknown", waiting + ":9"], reason="cancelled")
        self.assertEqual(reply["successful"], [running, waiting, "unknown"])
        self.assertEqual([(error["job"], error["code"]) for error in reply["errors"]], [(waiting + ":9", "ClientException")])
        self.reach(waiting, "FAILED")
        self.assertEqual(self.describe(running)["status"], "RUNNING")
        self.assertEqual(call("terminate_jobs", jobs=[running], reason="terminated"), {"successful": [running], "errors": []})
        self.assertEqual(self.reach(running, "FAILED")["statusReason"], "terminated")

    def test_an_environment_for_ecs_pulls_at_each_start(self):
        job_id = self.submit(HANGS_ONCE, jobDefinition=self.register(unique("Tagged"), containerProperties=container(image="x:1"))["jobDefinitionArn"])
        self.reach(job_id, "RUNNING")
        self.assertEqual(kubectl("get", "pods", "-l", "batchjob.dev/job-name=" + job_id, "-o", "jsonpath={..imagePullPolicy}"), "Always")

    def test_an_unmanaged_environment_has_no_resources(self):
        name = unique("Unmanaged")
        batch.create_compute_environment(computeEnvironmentName=name, type="UNMANAGED")
        self.assertNotIn("computeResources", batch.describe_compute_environments(computeEnvironments=[name])["computeEnvironments"][0])

    def test_a_refusal_names_the_field_of_the_request(self):
        with self.assertRaises(batch.exceptions.ClientException) as caught:
            self.register("bad", retryStrategy={"attempts": 2, "evaluateOnExit": [{"action": "EXIT", "onReason": "*x"}]},
                          containerProperties=container(environment=[{"name": "AWS_BATCH_JOB_ID", "value": "a"}]))
        message = caught.exception.response["Error"]["Message"]
        self.assertRegex(message, r"(^|; )retryStrategy.evaluateOnExit\[0\].onReason: ")
        self.assertNotRegex(message, r"batchjob|Batch|spec\.|bad\.1|in body")
