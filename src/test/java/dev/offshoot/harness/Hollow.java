package dev.offshoot.harness;

import java.lang.reflect.Constructor;
import java.util.stream.Stream;

/** Makes a bean for a test that uses none of its dependencies. */
public final class Hollow {
  private Hollow() {}

  /** Passes null for each dependency. */
  public static <T> T of(Class<T> type) {
    return make(type, new Object[constructor(type).getParameterCount()]);
  }

  /** Passes a hollow bean for each dependency. */
  public static <T> T around(Class<T> type) {
    return make(type, Stream.of(constructor(type).getParameterTypes()).map(Hollow::of).toArray());
  }

  private static <T> T make(Class<T> type, Object[] dependencies) {
    Constructor<?> constructor = constructor(type);
    constructor.setAccessible(true);
    try {
      return type.cast(constructor.newInstance(dependencies));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type.getName(), e);
    }
  }

  private static Constructor<?> constructor(Class<?> type) {
    return type.getDeclaredConstructors()[0];
  }
}
