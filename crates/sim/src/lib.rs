//! Stateful HTTP simulators of the clouds that Keelson manages.
//!
//! Each one sits behind the same [`control`] layer, which logs calls, delays them and injects faults.
//! They share no wire types with the operator's clients, so a misspelt field cannot agree with itself.

pub mod control;
pub mod openstack;
pub mod ovirt;
pub mod oxide;
pub mod pcd;
mod server;
#[cfg(test)]
mod tests;
