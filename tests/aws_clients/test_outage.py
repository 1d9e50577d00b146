import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

from gateway import GatewayTest, batch


class Outage(GatewayTest):
    def test_calls_that_need_the_api_server_hold_up_none_that_do_not(self):
        job_id = self.submit()
        self.reach(job_id, "SUCCEEDED")
        api_server = int(os.environ["API_SERVER_PID"])
        os.kill(api_server, signal.SIGSTOP)
        self.addCleanup(os.kill, api_server, signal.SIGCONT)
        with ThreadPoolExecutor(8) as pool:
            unknown = [pool.submit(batch.describe_jobs, jobs=[f"unknown-{i}"]) for i in range(8)]
            time.sleep(0.5)
            self.assertEqual(self.describe(job_id)["status"], "SUCCEEDED")
            self.assertEqual(batch.list_tags_for_resource(resourceArn=self.queue_arn)["tags"], {"WorkflowEngineRoleArn": "role"})
            self.assertFalse(any(call.done() for call in unknown))
            # To leave them out would say that they do not exist.
            self.assertEqual({call.exception().response["Error"]["Code"] for call in unknown}, {"ServerException"})
