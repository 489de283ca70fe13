"""Logins, faults, search and the fault layer."""

import uuid

import ovirtsdk4 as sdk
from ovirtsdk4 import types
from simulator import GIB, HOUR, EngineTest, adjust, connect, control, unique


class Protocol(EngineTest):
    def test_the_root_names_the_version(self) -> None:
        version = self.system.get().product_info.version
        self.assertEqual((version.major, version.minor), (4, 5))

    def test_a_wrong_password_is_a_400(self) -> None:
        with self.assertRaisesRegex(sdk.AuthError, "access_denied.*Cannot authenticate user 'admin@internal'"):
            connect("wrong").authenticate()
        self.assertEqual(control("GET", "calls")[-1]["status"], 400)

    def test_a_lapsed_token_is_a_401(self) -> None:
        self.system.get()
        control("DELETE", "calls")
        adjust(tokenLifetime=0)
        with self.assertRaises(sdk.Error):
            self.system.get()
        adjust(tokenLifetime=HOUR)
        self.system.get()
        self.assertEqual([call["status"] for call in control("GET", "calls")], [401, 200, 401, 401, 200, 200])

    def test_a_missing_entity_is_an_empty_404(self) -> None:
        with self.assertRaises(sdk.NotFoundError) as caught:
            self.vms.vm_service(str(uuid.uuid4())).get()
        self.assertIsNone(caught.exception.fault)
        with self.refused(400, "Invalid UUID"):
            self.vms.vm_service("web").get()

    def test_requests_are_parsed_strictly(self) -> None:
        with self.refused(400, "Request syntactically incorrect."):
            self.add_vm(fqdn="only.the.guest.knows")
        with self.refused(400, "Vm [cluster.id|name] required for add"):
            self.vms.add(types.Vm(name="web", template=types.Template(name="Blank")))

    def test_a_bad_value_is_not_always_a_400(self) -> None:
        with self.refused(409, "Memory size (2048MB) cannot exceed maximum memory size (1024MB)"):
            self.add_vm(memory=2 * GIB, memory_policy=types.MemoryPolicy(max=GIB))
        with self.refused(400, "special characters"):
            self.add_vm("two words")

    def test_search_is_blind_to_case_and_to_its_own_errors(self) -> None:
        def names(query: str, **options: object) -> list[str]:
            return [it.name for it in self.system.templates_service().list(search=query, **options)]

        self.assertEqual(names('name="centos-9"'), ["CentOS-9", "centos-9"])
        self.assertEqual(names('name="centos-9"', case_sensitive=True), ["centos-9"])
        self.assertEqual(names('name="ub*" or name=blank'), ["Blank", "ubuntu", "ubuntu"])
        self.assertEqual(names("name=ubuntu and version_name!=v2"), ["ubuntu"])
        self.assertEqual(names("name=cent* sortby name asc page 2", max=1), ["centos-9"])
        self.assertEqual(names("name=centos_9"), [])
        self.assertEqual(names("nmae=ubuntu"), [])

    def test_profiles_ignore_a_search_and_repeat_their_names(self) -> None:
        names = [it.name for it in self.system.vnic_profiles_service().list(search="name=backend")]
        self.assertEqual(names.count("ovirtmgmt"), 2)

    def test_a_create_whose_reply_is_lost_took_effect(self) -> None:
        chosen = str(uuid.uuid4())
        control("DELETE", "calls")
        lost = {"applyThenAnswer": {"status": 504}}
        control("POST", "faults", {"method": "POST", "path": "/vms$", "times": 1, "action": lost})
        with self.assertRaises(sdk.Error):
            self.add_vm(id=chosen)
        with self.refused(400, "VM with the given Id already exists"):
            self.add_vm(id=chosen)
        self.assertEqual(sum(call["write"] for call in control("GET", "calls")), 2)

    def test_tags(self) -> None:
        vm, name = self.add_vm(), unique("tag")
        tag = self.system.tags_service().add(types.Tag(name=name))
        with self.refused(409, "Tag name already exists"):
            self.system.tags_service().add(types.Tag(name=name))
        for _ in range(2):
            vm.tags_service().add(types.Tag(name=name))
        self.assertEqual([it.id for it in vm.tags_service().list()], [tag.id])
        self.assertEqual([it.id for it in self.vms.list(search=f"tag={name}")], [vm.get().id])
        vm.tags_service().tag_service(tag.id).remove()
        with self.assertRaises(sdk.NotFoundError):
            vm.tags_service().tag_service(tag.id).remove()
