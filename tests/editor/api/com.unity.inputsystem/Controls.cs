using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.InputSystem.Controls;
using UnityEngine.InputSystem.LowLevel;
using UnityEngine.InputSystem.Utilities;

namespace UnityEngine.InputSystem.Utilities
{
    public struct ReadOnlyArray<TValue> : IEnumerable<TValue>
    {
        internal IEnumerable<TValue> Items;

        public IEnumerator<TValue> GetEnumerator() => Items.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}

namespace UnityEngine.InputSystem
{
    public abstract class InputControl
    {
        readonly List<InputControl> parts = new();
        string ownName;

        public string name => ownName ?? GetType().Name;
        public InputDevice device => Parent?.device ?? (InputDevice)this;
        public ReadOnlyArray<InputControl> children => new() { Items = parts };

        internal InputControl Parent { get; private set; }

        public InputControl TryGetChildControl(string path)
        {
            string[] steps = path.Split('/', 2);
            var child = parts.Find(part => string.Equals(part.name, steps[0], StringComparison.OrdinalIgnoreCase));
            return steps.Length == 1 ? child : child?.TryGetChildControl(steps[1]);
        }

        internal T Add<T>(string partName) where T : InputControl, new()
        {
            var part = new T { ownName = partName, Parent = this };
            parts.Add(part);
            return part;
        }

        internal void AddButtons(string names) => Array.ForEach(names.Split(' '), each => Add<ButtonControl>(each));

        internal ButtonControl Button(string path) => (ButtonControl)TryGetChildControl(path);
    }

    public abstract class InputControl<TValue> : InputControl where TValue : struct
    {
        public TValue ReadValue() => Read(device.State);

        internal TValue Read(Dictionary<InputControl, object> state) => state.TryGetValue(this, out object value) ? (TValue)value : default;
    }

    public static class InputControlExtensions
    {
        public static void WriteValueIntoEvent<TValue>(this InputControl control, TValue value, InputEventPtr eventPtr) where TValue : struct =>
            eventPtr.State[control as InputControl<TValue> ?? throw new ArgumentException($"Expecting control of type '{typeof(TValue).Name}'")] = value;
    }

    public class InputDevice : InputControl
    {
        internal Dictionary<InputControl, object> State = new();
        internal Dictionary<InputControl, object> Previous = new();
        internal bool Disabled;

        public bool added => InputSystem.Devices.Contains(this);
    }

    public class Keyboard : InputDevice
    {
        public Keyboard() => AddButtons("space enter tab escape backspace leftShift leftCtrl leftAlt upArrow downArrow leftArrow rightArrow "
            + string.Join(" ", "abcdefghijklmnopqrstuvwxyz0123456789".ToCharArray()));

        public static Keyboard current => InputSystem.Devices.OfType<Keyboard>().LastOrDefault();

        public ButtonControl spaceKey => Button("space");
        public ButtonControl enterKey => Button("enter");
        public ButtonControl escapeKey => Button("escape");
        public ButtonControl leftShiftKey => Button("leftShift");
        public ButtonControl wKey => Button("w");
        public ButtonControl aKey => Button("a");
        public ButtonControl sKey => Button("s");
        public ButtonControl dKey => Button("d");
    }

    public class Mouse : InputDevice
    {
        public Mouse()
        {
            (position, delta, scroll) = (Add<Vector2Control>("position"), Add<Vector2Control>("delta"), Add<Vector2Control>("scroll"));
            AddButtons("leftButton rightButton middleButton");
        }

        public static Mouse current => InputSystem.Devices.OfType<Mouse>().LastOrDefault();

        public Vector2Control position { get; }
        public Vector2Control delta { get; }
        public Vector2Control scroll { get; }
        public ButtonControl leftButton => Button("leftButton");
        public ButtonControl rightButton => Button("rightButton");
    }

    public class Gamepad : InputDevice
    {
        public Gamepad()
        {
            (leftStick, rightStick) = (Add<Vector2Control>("leftStick"), Add<Vector2Control>("rightStick"));
            AddButtons("buttonSouth buttonEast buttonWest buttonNorth start select leftShoulder rightShoulder leftTrigger rightTrigger");
        }

        public static Gamepad current => InputSystem.Devices.OfType<Gamepad>().LastOrDefault();

        public Vector2Control leftStick { get; }
        public Vector2Control rightStick { get; }
        public ButtonControl buttonSouth => Button("buttonSouth");
        public ButtonControl rightTrigger => Button("rightTrigger");
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class ButtonControl : InputControl<float>
    {
        public bool isPressed => ReadValue() >= 0.5f;
        public bool wasPressedThisFrame => isPressed && Read(device.Previous) < 0.5f;
        public bool wasReleasedThisFrame => !isPressed && Read(device.Previous) >= 0.5f;
    }

    public class Vector2Control : InputControl<Vector2> { }
}
