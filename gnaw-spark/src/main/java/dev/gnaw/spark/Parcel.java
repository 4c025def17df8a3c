package dev.gnaw.spark;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Carries a value between processes. It is Java's serialisation, except that any record travels as its components, so
 * that an attack, a model or a result needs to know nothing of Spark.
 */
final class Parcel<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private transient T content;

    Parcel(T content) {
        this.content = content;
    }

    T content() {
        return content;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        Packer packer = new Packer(out);
        packer.writeObject(content);
        packer.flush();
    }

    @SuppressWarnings("unchecked")
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        content = (T) new ObjectInputStream(in).readObject();
    }

    private static final class Packer extends ObjectOutputStream {
        Packer(OutputStream out) throws IOException {
            super(out);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object value) throws IOException {
            if (value instanceof Serializable) {
                return value;
            } else if (value instanceof Record) {
                return PackedRecord.of(value);
            } else if (value instanceof Optional<?> optional) {
                return new PackedOptional(Optional.class, optional.orElse(null));
            } else if (value instanceof OptionalInt optional) {
                return new PackedOptional(OptionalInt.class, optional.isPresent() ? optional.getAsInt() : null);
            } else if (value instanceof OptionalDouble optional) {
                return new PackedOptional(OptionalDouble.class, optional.isPresent() ? optional.getAsDouble() : null);
            } else if (value instanceof List<?> list) {
                return new ArrayList<>(list);
            }
            return value;
        }
    }

    private record PackedOptional(Class<?> type, @Nullable Object value) implements Serializable {
        private Object readResolve() {
            if (type == OptionalInt.class) {
                return value == null ? OptionalInt.empty() : OptionalInt.of((int) value);
            } else if (type == OptionalDouble.class) {
                return value == null ? OptionalDouble.empty() : OptionalDouble.of((double) value);
            }
            return Optional.ofNullable(value);
        }
    }

    private record PackedRecord(Class<?> type, List<Object> components) implements Serializable {
        static PackedRecord of(Object value) throws IOException {
            List<Object> components = new ArrayList<>();
            try {
                for (RecordComponent component : value.getClass().getRecordComponents()) {
                    Method accessor = component.getAccessor();
                    accessor.setAccessible(true);
                    components.add(accessor.invoke(value));
                }
            } catch (ReflectiveOperationException e) {
                throw new IOException("cannot pack a " + value.getClass().getName(), e);
            }
            return new PackedRecord(value.getClass(), components);
        }

        private Object readResolve() throws IOException {
            try {
                Constructor<?> canonical = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new));
                canonical.setAccessible(true);
                return canonical.newInstance(components.toArray());
            } catch (ReflectiveOperationException e) {
                throw new IOException("cannot unpack a " + type.getName(), e);
            }
        }
    }
}
