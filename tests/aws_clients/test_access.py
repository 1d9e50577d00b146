import datetime
import http.client
import json
import os
import pathlib
import socket
import time
from unittest import mock

import botocore.auth
import botocore.awsrequest
import botocore.credentials

from gateway import ENDPOINT, GatewayTest, batch, connect, kubectl

ADDRESS = ENDPOINT.removeprefix("http://")
KEY_ID, SECRET = os.environ["AWS_ACCESS_KEY_ID"], os.environ["AWS_SECRET_ACCESS_KEY"]


def signed(body, path="/v1/submitjob", key_id=KEY_ID, secret=SECRET, service="batch", minutes_ago=0, **headers):
    request = botocore.awsrequest.AWSRequest("POST", ENDPOINT + path, data=body, headers=headers)
    then = datetime.datetime.utcnow() - datetime.timedelta(minutes=minutes_ago)
    with mock.patch("botocore.auth.datetime") as clock:
        clock.datetime.utcnow.return_value = then
        botocore.auth.SigV4Auth(botocore.credentials.Credentials(key_id, secret), service, "eu-west-1").add_auth(request)
    return dict(request.headers)


def send(body, headers, path="/v1/submitjob"):
    connection = http.client.HTTPConnection(ADDRESS)
    connection.request("POST", path, body, headers)
    reply = connection.getresponse()
    reply.read()
    connection.close()
    return reply.status, reply.getheader("x-amzn-errortype")


class Access(GatewayTest):
    def test_a_client_that_expects_100_continue_gets_it_and_then_the_date(self):
        body = json.dumps({"jobs": []})
        headers = {**signed(body, path="/v1/describejobs"), "Host": ADDRESS, "Content-Length": len(body), "Expect": "100-continue"}
        host, port = ADDRESS.split(":")
        with socket.create_connection((host, int(port)), timeout=60) as connection:
            connection.sendall(("POST /v1/describejobs HTTP/1.1\r\n" + "".join(f"{name}: {value}\r\n" for name, value in headers.items()) + "\r\n").encode())
            self.assertEqual(connection.recv(100), b"HTTP/1.1 100 Continue\r\n\r\n")
            connection.sendall(body.encode())
            self.assertRegex(connection.recv(1000).decode(), r"(?s)^HTTP/1.1 200 .*Date: \w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT")

    def test_logs_need_a_key_too(self):
        target = {"X-Amz-Target": "Logs_20140328.DescribeLogStreams"}
        body = json.dumps({"logGroupName": "/aws/batch/job"})
        self.assertEqual(send(body, target, "/"), (403, "MissingAuthenticationTokenException"))
        self.assertEqual(send(body, signed(body, "/", **target), "/"), (403, "InvalidSignatureException"))
        self.assertEqual(send(body, signed(body, "/", service="logs", **target), "/"), (200, None))

    def test_each_flaw_is_refused_and_changes_nothing(self):
        body = json.dumps({"jobName": "a", "jobQueue": self.queue, "jobDefinition": self.definition})
        before = kubectl("get", "batchjobs", "-o", "name")
        invalid = (403, "InvalidSignatureException")
        self.assertEqual(send(body, {}), (403, "MissingAuthenticationTokenException"))
        self.assertEqual(send(body, signed(body, key_id="OTHER")), (403, "UnrecognizedClientException"))
        self.assertEqual(send(body, signed(body, secret=SECRET + "x")), invalid)
        self.assertEqual(send(body.replace('"a"', '"b"'), signed(body)), invalid)
        self.assertEqual(send(body, signed(body, minutes_ago=6)), invalid)
        self.assertEqual(send(body, signed(body, minutes_ago=-6)), invalid)
        self.assertEqual(send(body, signed(body, service="s3")), invalid)
        self.assertEqual(send(body, signed(body, path="/v1/listjobs")), invalid)
        self.assertEqual(send(body, signed(body), path="/v1/submitjob?added=1"), invalid)
        self.assertEqual(send(body, {**signed(body), "Host": "elsewhere"}), invalid)
        self.assertEqual(send(body, signed(body, **{"X-Amz-Content-SHA256": "UNSIGNED-PAYLOAD"})), invalid)
        good = signed(body, minutes_ago=4)
        for flawed in ["Basic eDp5", "AWS4-HMAC-SHA256 ", good["Authorization"].replace("host;", "")]:
            self.assertEqual(send(body, {**good, "Authorization": flawed}), (400, "IncompleteSignatureException"))
        self.assertEqual(kubectl("get", "batchjobs", "-o", "name"), before)
        self.assertEqual(send(body, good), (200, None))

    def test_keys_follow_their_file(self):
        file = pathlib.Path(os.environ["GATEWAY_KEYS"])
        self.addCleanup(file.write_text, file.read_text())
        other = connect(aws_access_key_id="SECOND", aws_secret_access_key="another-dummy-secret")
        unknown = {"code": "UnrecognizedClientException", "http_status": 403}
        self.refused("invalid", other.describe_job_queues, **unknown)
        file.write_bytes(b'\xef\xbb\xbf# rotated\r\n[b]\r\nAWS_ACCESS_KEY_ID=SECOND\r\naws_secret_access_key = "another-dummy-secret"\r\n')
        self.assertTrue(other.describe_job_queues()["jobQueues"])
        self.refused("invalid", batch.describe_job_queues, **unknown)
        file.write_text("")
        self.refused("invalid", other.describe_job_queues, **unknown)

    def test_bad_and_large_requests_get_an_answer_and_idle_connections_give_way(self):
        for body in ["{", "[]", '{"jobName": 1.5}', '{"jobName": "a", "arrayProperties": 3}', "[" * 100_000 + "]" * 100_000]:
            self.assertEqual(send(body, signed(body)), (400, "ClientException"), body[:50])
        self.assertEqual(send("x" * 300_000, {})[0], 413)
        self.assertEqual(send("", {"X": "x" * 20_000})[0], 431)
        host, port = ADDRESS.split(":")
        with socket.create_connection((host, int(port))) as dripping:
            dripping.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for part in [b"POST / HTTP/1.1\r\nX"] + [b": " + b"x" * 400 + b"\r\nX"] * 45:
                dripping.sendall(part)
                time.sleep(0.001)
            self.assertIn(b" 431 ", dripping.recv(100))
        idle = [socket.create_connection((host, int(port))) for _ in range(600)]
        self.assertTrue(connect().describe_job_queues()["jobQueues"])
        self.assertEqual(idle[0].recv(1), b"")
        for each in idle:
            each.close()
