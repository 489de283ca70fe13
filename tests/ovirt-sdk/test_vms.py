"""A VM's configuration, power states, NICs and placement."""

from typing import Any

from ovirtsdk4 import types
from simulator import GIB, HOUR, MIB, EngineTest, adjust, unique

Status = types.VmStatus
SCRIPT = "runcmd:\r\n  - echo '<a> & \"b\"'\n"


def addresses(vm: Any) -> list[str]:
    devices = vm.reported_devices_service().list()
    return [ip.address for device in devices if device.name == "eth0" for ip in device.ips]


class Vms(EngineTest):
    def test_a_vm_reads_back_as_the_engine_stores_it(self) -> None:
        vm = self.add_vm(
            clone=True,
            memory=2 * GIB + 5,
            os=types.OperatingSystem(type="plan9", boot=types.Boot(devices=[types.BootDevice.NETWORK])),
            initialization=types.Initialization(root_password="hunter2", custom_script=SCRIPT),
        ).get()
        self.assertEqual((vm.status, vm.memory, vm.memory_policy.max), (Status.DOWN, 2 * GIB, 8 * GIB))
        self.assertEqual((vm.os.type, vm.os.boot.devices), ("other", [types.BootDevice.NETWORK]))
        self.assertEqual((vm.initialization.root_password, vm.initialization.custom_script), ("******", SCRIPT))
        self.assertEqual(self.connection.follow_link(vm.template).name, "Blank")
        self.assertEqual(self.connection.follow_link(vm.original_template).name, "appliance")
        self.assertEqual([nic.name for nic in self.connection.follow_link(vm.nics)], ["nic1"])
        self.assertIsNotNone(vm.creation_time.tzinfo)

    def test_a_vm_is_locked_while_its_disks_are_made(self) -> None:
        adjust(storageTime=HOUR)
        vm = self.add_vm()
        self.assertEqual(vm.get().status, Status.IMAGE_LOCKED)
        with self.refused(409, "Cannot run VM: VM is locked."):
            vm.start()
        with self.refused(409, "Cannot remove VM: VM is locked."):
            vm.remove()

    def test_a_second_shutdown_pulls_the_plug(self) -> None:
        vm = self.add_vm()
        vm.start()
        with self.refused(409, "because the VM is in Up status"):
            vm.start()
        adjust(powerTime=HOUR)
        vm.shutdown()
        self.assertEqual(vm.get().status, Status.POWERING_DOWN)
        vm.shutdown()
        self.assertEqual(vm.get().status, Status.DOWN)

    def test_a_guest_can_ignore_a_shutdown(self) -> None:
        vm = self.add_vm("ignores-shutdown")
        vm.start()
        vm.shutdown()
        self.assertEqual(vm.get().status, Status.UP)
        with self.refused(409, "VM is running"):
            vm.remove()
        vm.stop()
        self.assertEqual(vm.get().status, Status.DOWN)

    def test_cores_wait_for_the_next_run_and_memory_does_not(self) -> None:
        vm = self.add_vm()
        vm.start()
        now = vm.update(types.Vm(cpu=types.Cpu(topology=types.CpuTopology(cores=2)), memory=GIB + 128 * MIB))
        self.assertEqual((now.cpu.topology.cores, now.memory), (1, GIB + 128 * MIB))
        self.assertTrue(now.next_run_configuration_exists)
        self.assertEqual(vm.get(next_run=True).cpu.topology.cores, 2)
        vm.stop()
        self.assertEqual((vm.get().cpu.topology.cores, vm.get().next_run_configuration_exists), (2, False))

    def test_addresses_come_link_local_first_or_late_or_never(self) -> None:
        ip = types.Ip(address="192.0.2.30", netmask="255.255.255.0", version=types.IpVersion.V4)
        nic = types.NicConfiguration(name="eth0", boot_protocol=types.BootProtocol.STATIC, ip=ip)
        static = self.add_vm(initialization=types.Initialization(nic_configurations=[nic]))
        silent, late = self.add_vm("no-agent"), self.add_vm()
        static.start()
        silent.start()
        link_local, usable = addresses(static)
        self.assertEqual((link_local[:6], usable), ("fe80::", "192.0.2.30"))
        adjust(agentTime=HOUR)
        late.start()
        self.assertEqual((late.get().status, addresses(late), addresses(silent)), (Status.UP, [], []))

    def test_a_nic_needs_a_profile_id_and_is_unplugged_before_removal(self) -> None:
        vm = self.add_vm()
        vm.start()
        nic = vm.nics_service().add(types.Nic(name="nic2", vnic_profile=types.VnicProfile(name="backend")))
        self.assertEqual((nic.vnic_profile, nic.plugged, nic.interface), (None, True, types.NicInterface.VIRTIO))
        service = vm.nics_service().nic_service(nic.id)
        with self.refused(409, "plugged to a running VM"):
            service.remove()
        service.deactivate()
        service.remove()
        self.assertEqual([it.name for it in vm.nics_service().list()], ["nic1"])

    def test_an_enforcing_group_runs_out_of_hosts(self) -> None:
        clusters = self.system.clusters_service()
        groups = clusters.cluster_service(clusters.list(search="name=Default")[0].id).affinity_groups_service()
        rule = types.AffinityRule(enabled=True, positive=False, enforcing=True)
        group = groups.add(types.AffinityGroup(name=unique("apart"), vms_rule=rule))
        self.assertEqual((group.priority, group.vms_rule.enabled, group.hosts_rule.enabled), (1, True, False))
        members, vms = groups.group_service(group.id).vms_service(), [self.add_vm() for _ in range(4)]
        for vm in vms:
            members.add(types.Vm(id=vm.get().id))
        with self.refused(400, "Duplicate VM"):
            members.add(types.Vm(id=vms[0].get().id))
        for vm in vms[:3]:
            vm.start()
        self.assertEqual(len({vm.get().host.id for vm in vms[:3]}), 3)
        with self.refused(409, "There is no host that satisfies current scheduling constraints"):
            vms[3].start()
