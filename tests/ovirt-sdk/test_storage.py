"""Disks, attachments, uploads and templates."""

import ovirtsdk4 as sdk
from ovirtsdk4 import types
from simulator import GIB, HOUR, EngineTest, adjust, http, unique

Phase = types.ImageTransferPhase


class Storage(EngineTest):
    def test_a_lock_outlives_ok(self) -> None:
        vm = self.add_vm()
        vm.get()
        adjust(jobTime=HOUR)
        disk = self.add_disk()
        self.assertEqual(disk.get().status, types.DiskStatus.OK)
        with self.refused(409, "Related operation is currently in progress"):
            self.attach(vm, disk)
        self.assertIn(types.JobStatus.STARTED, [job.status for job in self.system.jobs_service().list()])

    def test_a_disk_grows_afterwards_and_never_shrinks(self) -> None:
        disk = self.add_disk()
        reply = disk.update(types.Disk(provisioned_size=8 * GIB))
        self.assertEqual((reply.status, reply.provisioned_size), (types.DiskStatus.LOCKED, GIB))
        self.assertEqual(disk.get().provisioned_size, 8 * GIB)
        with self.refused(400, "New disk size must be larger"):
            disk.update(types.Disk(provisioned_size=GIB))

    def test_storage_refuses_some_disks(self) -> None:
        with self.refused(409, "incompatible with the storage domain type"):
            self.add_disk("data-block", format=types.DiskFormat.RAW)
        with self.refused(409, "Low disk space on Storage Domain data-full"):
            self.add_disk("data-full")

    def test_deleting_a_vm_destroys_what_is_attached(self) -> None:
        vm, kept, doomed = self.add_vm(), self.add_disk(), self.add_disk()
        self.assertIs(self.attach(vm, doomed).active, False)
        attachment = vm.disk_attachments_service().attachment_service(self.attach(vm, kept, active=True).id)
        self.assertEqual(attachment.get(follow="disk").disk.alias, kept.get().alias)
        attachment.remove()
        with self.refused(400, "is not attached to the VM"):
            attachment.remove()
        with self.refused(409, "VM is based from template"):
            vm.remove(detach_only=True)
        vm.remove()
        self.assertEqual(kept.get().status, types.DiskStatus.OK)
        with self.assertRaises(sdk.NotFoundError):
            doomed.get()

    def test_a_disk_names_its_vms_only_if_asked_and_is_deleted_from_under_a_stopped_one(self) -> None:
        vm, disk = self.add_vm(), self.add_disk()
        self.attach(vm, disk, active=True)
        self.assertIsNone(disk.get().vms)
        self.assertEqual([it.id for it in disk.get(all_content=True).vms], [vm.get().id])
        disk.remove()
        self.assertEqual(len(vm.disk_attachments_service().list()), 1)

    def test_an_upload_that_fails_verification_costs_its_disk(self) -> None:
        transfers = self.system.image_transfers_service()
        good, bad = self.add_disk(), self.add_disk()
        for disk, content, end in [(good, b"QFI\xfb", Phase.FINISHED_SUCCESS), (bad, b"junk", Phase.FINISHED_FAILURE)]:
            added = transfers.add(types.ImageTransfer(disk=types.Disk(id=disk.get().id), format=types.DiskFormat.COW))
            self.assertEqual((added.phase, disk.get().status), (Phase.INITIALIZING, types.DiskStatus.LOCKED))
            transfer = transfers.image_transfer_service(added.id)
            http("PUT", transfer.get().transfer_url, content)
            transfer.finalize()
            self.assertEqual(transfer.get().phase, end)
        self.assertEqual((good.get().status, good.get().actual_size), (types.DiskStatus.OK, 4))
        with self.assertRaises(sdk.NotFoundError):
            bad.get()

    def test_a_template_needs_a_stopped_vm_and_is_held_by_its_thin_vms(self) -> None:
        source, templates = self.add_vm(memory=3 * GIB), self.system.templates_service()
        wanted = types.Template(name=unique("base"), vm=types.Vm(id=source.get().id))
        source.start()
        with self.refused(409, "VM is locked or still running"):
            templates.add(wanted)
        source.stop()
        added = templates.add(wanted)
        self.assertEqual((added.status, added.version.version_number), (types.TemplateStatus.LOCKED, 1))
        child = self.add_vm(template=wanted.name).get()
        self.assertEqual(child.memory, 3 * GIB)
        with self.refused(409, f"being used by the following VMs: {child.name}"):
            templates.template_service(added.id).remove()
