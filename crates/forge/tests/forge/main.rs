//! The compiler, through its public interface.

mod audio;
mod graphics;
mod keys;
mod patterns;
mod rules;
