/** Models from outside and for outside: PyTorch's and safetensors' weights, logits, and models behind a command. */
@NullMarked
package dev.gnaw.io.model;

import org.jspecify.annotations.NullMarked;
