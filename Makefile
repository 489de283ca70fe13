TARGET := $(or $(CARGO_TARGET_DIR),target)
KEELSON := $(TARGET)/debug/keelson
SANDBOX := $(TARGET)/debug/keelson-sandbox
# More arguments for kuttl, such as KUTTL_FLAGS='--test network-update'.
KUTTL_FLAGS ?=
KUTTL := kubectl kuttl test --config kuttl/openstack/kuttl-test.yaml $(KUTTL_FLAGS)

.PHONY: help demo build generate lint test e2e debug kuttl
.PHONY: test-cargo test-kuttl test-oxide test-pcd test-ovirt
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-11s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: debug ## Take an empty simulated cloud to running servers
	@$(SANDBOX) exec -- tools/demo examples/openstack/zero-to-vm.yaml

build: ## Build target/release/keelson and keelson-sandbox
	cargo build --locked --workspace --release

generate: debug ## Write config/crd and docs/crds.md from the Rust types
	tools/generate $(KEELSON)

lint: debug ## Check Rust, shell, Python and the generated files
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	tools/lint-scripts $(SANDBOX)
	tools/generate --check $(KEELSON)

test: lint test-cargo test-kuttl test-oxide test-pcd test-ovirt ## Run lint and every test- target

test-cargo: debug ## Run the unit, property and black-box tests
	cargo test --locked --workspace

test-pcd: kuttl ## Run the PCD suites on simulated regions
	$(SANDBOX) exec -- kubectl kuttl test --config kuttl/pcd/kuttl-test.yaml $(KUTTL_FLAGS)

test-kuttl: kuttl ## Run the kuttl suites on the simulator
	$(SANDBOX) exec -- $(KUTTL)

test-oxide: kuttl ## Run the Oxide suites on the simulator, with Cluster API's core manager
	$(SANDBOX) exec --cluster-api -- sh -c '"$$@" && tools/check-oxide-calls $(SANDBOX)' sh \
		kubectl kuttl test --config kuttl/oxide/kuttl-test.yaml $(KUTTL_FLAGS)

test-ovirt: kuttl ## Check the oVirt simulator with the official SDK, and run the oVirt suites on it
	@$(SANDBOX) fetch helm >/dev/null
	$(SANDBOX) exec --no-operator -- tests/ovirt-sdk/run $(TARGET)/ovirt-sdk
	$(SANDBOX) exec -- kubectl kuttl test --config kuttl/ovirt/kuttl-test.yaml $(KUTTL_FLAGS)

e2e: kuttl ## Run the kuttl suites on a real OpenStack
	tools/with-openstack-lab $(SANDBOX) $(KUTTL)

debug:
	cargo build --locked --workspace

kuttl: debug
	@$(SANDBOX) fetch kubectl-kuttl >/dev/null
