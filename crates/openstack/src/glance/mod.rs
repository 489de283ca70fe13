//! The Image kind.

mod image;
mod spec;
mod transfer;

pub(crate) use self::image::Image;
