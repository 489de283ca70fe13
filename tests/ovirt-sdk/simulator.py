"""What the tests share: a connection by the official SDK, and the simulator's controls."""

import json
import os
import unittest
import urllib.request
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ovirtsdk4 as sdk
from ovirtsdk4 import types

URL = os.environ["KEELSON_OVIRT_SIM_URL"]
MIB = 1 << 20
GIB = 1 << 30
HOUR = 3_600_000


def http(method: str, url: str, body: bytes | None = None) -> bytes:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(url, body, method=method)) as reply:
        return bytes(reply.read())


def control(method: str, path: str, body: object = None) -> Any:
    return json.loads(http(method, f"{URL}/_sim/{path}", json.dumps(body).encode()) or "null")


def adjust(**settings: int) -> None:
    control("PATCH", "settings", settings)


def connect(password: str = "secret") -> Any:
    return sdk.Connection(url=f"{URL}/ovirt-engine/api", username="admin@internal", password=password)


def unique(stem: str) -> str:
    return f"{stem}-{uuid.uuid4().hex[:8]}"


class EngineTest(unittest.TestCase):
    """Every transition is over by the next call. A test that wants to see one makes it last an hour."""

    def setUp(self) -> None:
        self.addCleanup(adjust, **control("GET", "settings"))
        adjust(storageTime=0, jobTime=0, powerTime=0, agentTime=0, tokenLifetime=HOUR)
        self.connection = connect()
        self.addCleanup(self.connection.close)
        self.system = self.connection.system_service()
        self.vms = self.system.vms_service()
        self.disks = self.system.disks_service()

    @contextmanager
    def refused(self, status: int, text: str) -> Iterator[None]:
        with self.assertRaises(sdk.Error) as caught:
            yield
        self.assertEqual(caught.exception.code, status, caught.exception)
        self.assertIn(text, str(caught.exception))

    def add_vm(self, stem: str = "vm", template: str = "appliance", clone: bool = False, **fields: Any) -> Any:
        """Returns the new VM's service."""
        vm = types.Vm(
            name=unique(stem), cluster=types.Cluster(name="Default"), template=types.Template(name=template), **fields
        )
        return self.vms.vm_service(self.vms.add(vm, clone=clone).id)

    def add_disk(self, domain: str = "data", **fields: Any) -> Any:
        """Returns the new disk's service."""
        defaults = {"alias": unique("disk"), "format": types.DiskFormat.COW, "provisioned_size": GIB}
        disk = types.Disk(storage_domains=[types.StorageDomain(name=domain)], **defaults | fields)
        return self.disks.disk_service(self.disks.add(disk).id)

    def attach(self, vm: Any, disk: Any, **fields: Any) -> Any:
        attachment = types.DiskAttachment(
            disk=types.Disk(id=disk.get().id), interface=types.DiskInterface.VIRTIO_SCSI, **fields
        )
        return vm.disk_attachments_service().add(attachment)
