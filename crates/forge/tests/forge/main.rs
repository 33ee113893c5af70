//! The compiler, through its public interface.

mod audio;
mod graphics;
mod patterns;
mod rules;
