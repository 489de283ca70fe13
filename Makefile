TARGET := $(or $(CARGO_TARGET_DIR),target)
KEELSON := $(TARGET)/debug/keelson
SANDBOX := $(TARGET)/debug/keelson-sandbox
TRIALS := $(TARGET)/release/keelson-trials
# More arguments for kuttl, such as KUTTL_FLAGS='--test network-update'.
KUTTL_FLAGS ?=
# More arguments for `keelson-trials chaos` and `keelson-trials bench`, whose --help lists them.
CHAOS_FLAGS ?=
BENCH_FLAGS ?=
# `make chaos LAB=` leaves out the real OpenStack.
LAB ?= tools/with-openstack-lab $(WITH_CLOUDS)
# The image that `make dist` names in the manifests and the chart, without a tag.
IMAGE ?= localhost/keelson
KUTTL := kubectl kuttl test --config kuttl/openstack/kuttl-test.yaml $(KUTTL_FLAGS)
# Runs `PROGRAM SUBCOMMAND ...` on the lab's clouds.
WITH_CLOUDS := sh -c 'subcommand=$$1; shift; exec "$$0" "$$subcommand" --openstack "$$OS_CLIENT_CONFIG_FILE" "$$@"'

.PHONY: help demo build generate lint test e2e debug kuttl
.PHONY: test-cargo test-kuttl test-oxide test-pcd test-ovirt
.PHONY: dist check-dist test-install test-chaos chaos bench trials
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: debug ## Take an empty simulated cloud to running servers
	@$(SANDBOX) exec -- tools/demo examples/openstack/zero-to-vm.yaml

build: ## Build target/release/keelson and keelson-sandbox
	cargo build --locked --workspace --release --bin keelson --bin keelson-sandbox

dist: debug ## Write a release into dist/: the tarball, the chart and the manifests
	rm -rf dist
	tools/manifests $(SANDBOX) dist '$(IMAGE)'
	cargo build --locked --release --workspace --bin keelson
	tools/dist $(TARGET)/release/keelson dist

check-dist: dist ## Run the tarball's binary, and one from `cargo install`, outside the checkout
	tools/check-dist dist $(TARGET)

generate: debug ## Write the CRDs, RBAC, kustomize files and docs/crds.md from the Rust types and the chart
	tools/generate $(KEELSON)

lint: debug ## Check Rust, shell, Python, the workflows and the generated files
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	tools/lint-scripts $(SANDBOX)
	"$$($(SANDBOX) fetch actionlint)" -shellcheck "$$($(SANDBOX) fetch shellcheck)" .github/workflows/*.yaml
	tools/generate --check $(KEELSON)

test: lint test-cargo test-kuttl test-oxide test-pcd test-ovirt test-install test-chaos ## Run lint and every test- target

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
	$(SANDBOX) exec -- sh -c 'tests/ovirt-sdk/run $(TARGET)/ovirt-sdk && "$$@"' sh \
		kubectl kuttl test --config kuttl/ovirt/kuttl-test.yaml $(KUTTL_FLAGS)

test-install: debug ## Install with Helm, kustomize and clusterctl, and evaluate the alerts and health checks
	$(SANDBOX) exec --bare --cluster-api -- python3 -m unittest discover --verbose --start-directory tests/install

test-chaos: debug ## Run a seeded sample of `make chaos`, on the simulators
	$(TARGET)/debug/keelson-trials chaos --quick --journals $(TARGET)/chaos $(CHAOS_FLAGS)

chaos: trials ## Cut each cloud's example at every call, and the writes to a real OpenStack too
	$(LAB) $(TRIALS) chaos --journals $(TARGET)/chaos $(CHAOS_FLAGS)

bench: trials ## Measure speed, memory and cloud calls; BENCH_OPERATOR='command' measures another operator
	@$(TRIALS) bench --json $(TARGET)/bench.json $(BENCH_FLAGS)

e2e: kuttl ## Run the kuttl suites on a real OpenStack, and import a project from it
	RUST_LOG=info,keelson_http=debug tools/with-openstack-lab $(WITH_CLOUDS) $(SANDBOX) exec -- \
		sh -c '"$$@" && tests/import-round-trip' sh $(KUTTL)

trials:
	cargo build --locked --workspace --release --bin keelson --bin keelson-trials

debug:
	cargo build --locked --workspace

kuttl: debug
	@$(SANDBOX) fetch kubectl-kuttl >/dev/null
