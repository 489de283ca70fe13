//! What has to hold for every kind, tried on one object of each. A kind that `estate.yaml` lacks fails these tests.

mod estate;
mod lifecycle;
mod orc;
mod takeover;
