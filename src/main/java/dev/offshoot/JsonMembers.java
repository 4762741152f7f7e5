package dev.offshoot;

import static java.util.Objects.requireNonNull;

import jakarta.json.bind.annotation.JsonbCreator;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeDeserializer;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The members that JSON-B fills in a class by its own rules: their types, by their names in JSON.
 */
final class JsonMembers extends ClassValue<Map<String, Type>> {
  @Override
  protected Map<String, Type> computeValue(Class<?> type) {
    Map<String, Type> members = new HashMap<>();
    if (type.getClassLoader() == null || isCustom(type)) {
      return members;
    }
    Map<String, Type> types = new HashMap<>();
    Map<String, List<AnnotatedElement>> declarations = new HashMap<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          types.putIfAbsent(field.getName(), field.getGenericType());
          declarations.computeIfAbsent(field.getName(), first -> new ArrayList<>()).add(field);
        }
      }
    }
    for (Method method : type.getMethods()) {
      if (method.getName().matches("set.+") && method.getParameterCount() == 1) {
        String name =
            Character.toLowerCase(method.getName().charAt(3)) + method.getName().substring(4);
        types.put(name, method.getGenericParameterTypes()[0]);
        declarations.computeIfAbsent(name, first -> new ArrayList<>()).add(0, method);
      }
    }
    types.forEach((name, of) -> add(members, name, of, requireNonNull(declarations.get(name))));
    for (Parameter given : creatorParameters(type)) {
      add(members, given.getName(), given.getParameterizedType(), List.of(given));
    }
    return members;
  }

  private static void add(
      Map<String, Type> members, String name, Type type, List<AnnotatedElement> declarations) {
    members.put(
        declarations.stream()
            .flatMap(each -> Stream.ofNullable(each.getAnnotation(JsonbProperty.class)))
            .map(JsonbProperty::value)
            .filter(renamed -> !renamed.isEmpty())
            .findFirst()
            .orElse(name),
        declarations.stream().anyMatch(JsonMembers::isCustom) ? Object.class : type);
  }

  private static List<Parameter> creatorParameters(Class<?> type) {
    return Stream.<Executable>concat(
            Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
        .filter(creator -> creator.isAnnotationPresent(JsonbCreator.class))
        .flatMap(creator -> Stream.of(creator.getParameters()))
        .toList();
  }

  private static boolean isCustom(AnnotatedElement element) {
    return Stream.of(JsonbTypeAdapter.class, JsonbTypeDeserializer.class, JsonbTransient.class)
        .anyMatch(element::isAnnotationPresent);
  }
}
