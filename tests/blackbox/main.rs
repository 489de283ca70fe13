//! The operator as users meet it: the real binary, a real API server and a simulated cloud. See docs/testing.md.
#![cfg(test)]

mod canary;
mod cli;
mod harness;
mod openstack;
mod ovirt;
mod oxide;
mod pcd;
mod sandbox;
